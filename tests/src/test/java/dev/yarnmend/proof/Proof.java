package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Child;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A proof on real YARN: the fault shows, the built helper fixes it, and the fault is gone. */
@Tag("daemons")
abstract class Proof {
  @TempDir Path dir;
  Yarn yarn;

  HadoopRelease release() {
    return HadoopRelease.chosen();
  }

  @BeforeEach
  void prepareCluster() {
    yarn = new Yarn(release(), dir);
  }

  @AfterEach
  void stopCluster() {
    yarn.close();
  }

  void start(Path conf) {
    yarn.launch(Role.RESOURCEMANAGER, conf).launch(Role.NODEMANAGER, conf).awaitReady();
  }

  /** Runs {@code fix} with one rule, which must change something. */
  void fix(Path conf, String rule, String... options) {
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "fix",
                conf,
                "--rule",
                rule,
                "--format",
                "json",
                "--state-dir",
                dir.resolve("state")));
    if (!List.of(options).contains("--hadoop")) {
      arguments.addAll(List.of("--hadoop", yarn.release().version()));
    }
    arguments.addAll(List.of(options));
    Result result = Child.yarnmend(arguments.toArray());
    assertThat(result.status()).as(result.toString()).isZero();
    assertThat(result.json().path("applied").asBoolean()).as(result.toString()).isTrue();
  }

  Yarn.Job succeeds(Path client, String... options) {
    Yarn.Job job = yarn.runJob(client, options);
    assertThat(job.succeeded())
        .as("%s%n%s", job.log(), job.succeeded() ? "" : yarn.containerLogs())
        .isTrue();
    return job;
  }

  /** The job fails, with one of these texts in its own or its containers' logs. */
  void fails(Path client, String... symptoms) {
    Yarn.Job job = yarn.runJob(client);
    assertThat(job.succeeded()).as(job.log()).isFalse();
    assertThat(job.log() + yarn.containerLogs(job.id())).containsAnyOf(symptoms);
  }
}
