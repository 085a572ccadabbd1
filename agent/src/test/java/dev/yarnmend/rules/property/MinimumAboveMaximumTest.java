package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class MinimumAboveMaximumTest {
  private static final String MINIMUM = "yarn.scheduler.minimum-allocation-mb";
  private static final String MAXIMUM = "yarn.scheduler.maximum-allocation-mb";

  private final RuleCase.Subject rule = rule("minimum-above-maximum");

  @Test
  void theKeyThatIsSetIsBlamedBesideADefault() {
    assertThat(rule.on(MAXIMUM, "512").finds(ERROR, MAXIMUM).finding().stopsDaemon()).isTrue();
    assertThat(rule.on(MINIMUM, "16384").finds(ERROR, MINIMUM).finding().related())
        .containsExactly(MAXIMUM);
  }

  @Test
  void nodesMayNotExpireBetweenHeartbeats() {
    rule.on("yarn.nm.liveness-monitor.expiry-interval-ms", "600")
        .finds(ERROR, "yarn.nm.liveness-monitor.expiry-interval-ms");
  }

  @Test
  void equalLimitsAndEndlessWaitsAreLeftAlone() {
    rule.on(
            Example.of(MINIMUM, "512")
                .with(MAXIMUM, "512")
                .with("yarn.resourcemanager.connect.max-wait.ms", "-1"))
        .findsNothing();
  }
}
