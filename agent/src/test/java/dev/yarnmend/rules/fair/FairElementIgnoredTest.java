package dev.yarnmend.rules.fair;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FairElementIgnoredTest {

  private final RuleCase.Subject rule = rule("fair-element-ignored");

  @Test
  void misspeltAndMisplacedElementsAreWarnings() {
    rule.on(
            FairRules.example(
                "<queue name='a'><maxresources>1 mb, 1 vcores</maxresources></queue>"))
        .finds(WARNING, "maxresources")
        .saying("<maxResources>");
    rule.on(FairRules.example("<queue name='a'><userMaxAppsDefault>3</userMaxAppsDefault></queue>"))
        .saying("inside a queue");
  }

  @Test
  void usersLimitAndAVendorsElementAreLeftAlone() {
    rule.on(
            FairRules.example(
                "<userMaxAppsDefault>3</userMaxAppsDefault><user"
                    + " name='u'><maxRunningApps>1</maxRunningApps></user><queue"
                    + " name='a'><label>x</label></queue>"))
        .findsNothing();
  }
}
