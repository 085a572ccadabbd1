package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class PortConflictTest {
  private static final String RM = "yarn.resourcemanager.";

  private final RuleCase.Subject rule = rule("port-conflict");

  @Test
  void portOfAnotherServicesDefaultStopsTheDaemon() {
    assertThat(rule.on(RM + "address", "rm:8031").finds(ERROR, RM + "address").finding().related())
        .containsExactly(RM + "resource-tracker.address");
    rule.on(
            Example.of("yarn.nodemanager.aux-services", "mapreduce_shuffle")
                .with("mapreduce.shuffle.port", "8042"))
        .finds(ERROR, "mapreduce.shuffle.port");
  }

  @Test
  void swappedAndUnusedPortsAreLeftAlone() {
    rule.on(
            Example.of(RM + "address", "rm:8031")
                .with(RM + "resource-tracker.address", "rm:8025")
                .with(RM + "webapp.https.address", "rm:8088"))
        .findsNothing();
  }
}
