package dev.yarnmend.rules.memory;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class NodeBelowMinimumTest {
  private static final String NODE = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("node-below-minimum");

  @Test
  void nodeIsShutDownUntilTheMinimumGivesWay() {
    assertThat(rule.on(NODE, "768").finds(ERROR, NODE).finding().stopsDaemon()).isTrue();
    rule.on(Example.of(NODE, "768").with("yarn.scheduler.minimum-allocation-mb", "768"))
        .findsNothing();
  }

  @Test
  void automaticSizeAndAWorkersOwnFolderAreLeftAlone() {
    rule.on(NODE, "-1").findsNothing();
    rule.on(Example.of(NODE, "768").option("role", "nodemanager")).findsNothing();
  }
}
