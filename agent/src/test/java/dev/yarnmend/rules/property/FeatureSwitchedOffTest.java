package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FeatureSwitchedOffTest {
  private static final String KEY = "yarn.log-aggregation.retain-seconds";
  private static final String SWITCH = "yarn.log-aggregation-enable";

  private final RuleCase.Subject rule = rule("feature-switched-off");

  @Test
  void switchThatWasNeverSetIsAWarningUntilItIsOn() {
    assertThat(rule.on(KEY, "604800").finds(WARNING, KEY).finding().related()).contains(SWITCH);
    rule.on(Example.of(KEY, "604800").with(SWITCH, "true")).findsNothing();
  }

  @Test
  void switchThatWasSetOffIsANote() {
    rule.on(Example.of(KEY, "604800").with(SWITCH, "false")).finds(NOTE, KEY);
  }

  @Test
  void vendorsSettingsAndHadoopsOwnDefaultsAreLeftAlone() {
    rule.on(Example.of(KEY, "604800").with(SWITCH, "false").option("distribution", "hdp-2.6"))
        .findsNothing();
    rule.on(KEY, "-1").findsNothing();
  }
}
