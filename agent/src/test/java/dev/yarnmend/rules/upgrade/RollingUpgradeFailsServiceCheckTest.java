package dev.yarnmend.rules.upgrade;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class RollingUpgradeFailsServiceCheckTest {
  private static final String HA = "yarn.resourcemanager.ha.enabled";

  private final RuleCase.Subject rule = rule("rolling-upgrade-fails-service-check");

  private static Example from(String release, boolean ha) {
    return Example.of(HA, String.valueOf(ha)).option("distribution", release).upgradeTo("hdp-2.6");
  }

  @Test
  void hdp24WithHaIsToldToSkipTheCheck() {
    assertThat(
            rule.on(from("hdp-2.4", true))
                .finds(WARNING, HA)
                .saying("DistributedShell")
                .finding()
                .fix()
                .title())
        .contains("Skip YARN's service check");
  }

  @Test
  void hdp25AndOneResourceManagerAreLeftAlone() {
    rule.on(from("hdp-2.5", true)).findsNothing();
    rule.on(from("hdp-2.4", false)).findsNothing();
  }
}
