package dev.yarnmend.rules.fair;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FairWithCapacityMonitorTest {
  private static final String KEY = "yarn.resourcemanager.scheduler.monitor.enable";
  private final RuleCase.Subject rule = rule("fair-with-capacity-monitor");

  private static Example fair(String monitor, String hadoop) {
    return FairRules.example("").with(KEY, monitor).option("hadoop", hadoop);
  }

  @Test
  void defaultPolicyStopsTheResourceManager() {
    assertThat(rule.on(fair("true", "3.3.6")).finds(ERROR, KEY).finding().stopsDaemon()).isTrue();
  }

  @Test
  void otherPairsStart() {
    rule.on(fair("false", "3.3.6")).findsNothing();

    rule.on(fair("true", "3.3.6").with("yarn.resourcemanager.scheduler.monitor.policies", "a.Own"))
        .findsNothing();
    rule.on(KEY, "true").findsNothing();
  }

  @Test
  void hadoop2IsOutOfScope() {
    rule.on(fair("true", "2.7.3")).doesNotApply();
  }
}
