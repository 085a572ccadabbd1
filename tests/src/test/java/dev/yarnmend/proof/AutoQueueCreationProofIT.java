package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AutoQueueCreationProofIT extends Proof {
  private static final String ROOT = "yarn.scheduler.capacity.root.";

  @Test
  void submissionsWorkOnceThePropertyIsInTheRightPlace() {
    assumeTrue(yarn.release().atLeast(3, 4), "earlier releases ignore the property");
    Path client = yarn.conf("client");
    Path daemons =
        yarn.conf(
            "daemons",
            ROOT + "default.capacity",
            "1w",
            ROOT + "default.auto-queue-creation-v2.enabled",
            "true");
    start(daemons);
    fails(client, "non-leaf queue : default");

    fix(daemons, "auto-queue-creation-breaks-submissions", "--unsafe");
    assertThat(yarn.admin(client, "-refreshQueues").status()).isZero();
    succeeds(client);
    assertThat(yarn.runJob(client, "-Dmapreduce.job.queuename=root.adhoc").log())
        .contains("unknown queue");

    fix(daemons, "auto-queue-creation-differs", "--auto-queue-creation", "root=true");
    assertThat(yarn.admin(client, "-refreshQueues").status()).isZero();
    assertThat(succeeds(client, "-Dmapreduce.job.queuename=root.adhoc").log())
        .containsPattern("queue: (root\\.)?adhoc");
  }
}
