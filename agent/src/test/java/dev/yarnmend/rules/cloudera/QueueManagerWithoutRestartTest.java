package dev.yarnmend.rules.cloudera;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class QueueManagerWithoutRestartTest {
  private static final String KEY = "QUEUEMANAGER/QUEUEMANAGER_STORE/process_auto_restart";

  private final RuleCase.Subject rule = rule("queue-manager-without-restart");

  @Test
  void switchIsTurnedOn() {
    assertThat(
            rule.on(new Example().parameter(KEY, "false"))
                .finds(WARNING, KEY)
                .withFix(UNSAFE)
                .finding()
                .fix()
                .edits())
        .extracting(Edit::property, Edit::to)
        .containsExactly(tuple(KEY, "true"));
    rule.on(new Example().parameter(KEY, "true")).findsNothing();
  }
}
