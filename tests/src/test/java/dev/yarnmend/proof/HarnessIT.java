package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Child;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("daemons")
class HarnessIT {
  @Test
  void healthyClusterRunsAJobAndHasNoErrorOrWarning(@TempDir Path dir) {
    try (Yarn yarn = new Yarn(HadoopRelease.chosen(), dir)) {
      Path daemons = yarn.conf("daemons");
      yarn.launch(Role.RESOURCEMANAGER, daemons).launch(Role.NODEMANAGER, daemons).awaitReady();
      Yarn.Job job = yarn.runJob(yarn.conf("client"));
      assertThat(job.succeeded()).as(job.log()).isTrue();
      Result check = Child.yarnmend("check", daemons, "--hadoop", yarn.release().version());
      assertThat(check.status()).as(check.toString()).isZero();
    }
  }
}
