package dev.yarnmend.rules.cloudera;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class QueueManagerNotWiredTest {
  private static final String KEY = "queuemanager_service";

  private final RuleCase.Subject rule = rule("queue-manager-not-wired");

  @Test
  void yarnIsWiredToTheService() {
    Example present = new Example().parameter("service:QUEUEMANAGER", "qm");
    assertThat(rule.on(present).finds(WARNING, KEY).withFix(UNSAFE).finding().fix().edits())
        .extracting(Edit::file, Edit::property, Edit::to)
        .containsExactly(tuple(ConfigFile.MANAGER, KEY, "qm"));
    rule.on(present.parameter(KEY, "qm")).findsNothing();
  }

  @Test
  void clusterWithoutQueueManagerIsLeftAlone() {
    rule.on(new Example().parameter("zookeeper_service", "zk")).findsNothing();
  }
}
