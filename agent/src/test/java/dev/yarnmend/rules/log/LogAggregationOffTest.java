package dev.yarnmend.rules.log;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class LogAggregationOffTest {
  private static final String KEY = LogRules.AGGREGATION;

  private final RuleCase.Subject rule = rule("log-aggregation-off");

  private static Example node(String key, String value) {
    return Example.of(key, value).with("yarn.nodemanager.aux-services", "mapreduce_shuffle");
  }

  @Test
  void namedLogServerShowsThatItWasMeant() {
    rule.on(node(Keys.LOG_SERVER, "http://jhs:19888/jobhistory/logs"))
        .finds(WARNING, KEY)
        .withFix(UNSAFE)
        .fixesTo(KEY, "true");
    rule.on(node(Keys.HISTORY, "jhs:10020")).finds(NOTE, KEY);
  }

  @Test
  void explicitChoiceAndClientsCopyAreLeftAlone() {
    rule.on(node(Keys.HISTORY, "jhs:10020").with(KEY, "false")).findsNothing();
    rule.on(Keys.LOG_SERVER, "http://jhs:19888/jobhistory/logs").findsNothing();
  }
}
