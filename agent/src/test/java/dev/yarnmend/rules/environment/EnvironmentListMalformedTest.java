package dev.yarnmend.rules.environment;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class EnvironmentListMalformedTest {
  private static final String KEY = "yarn.app.mapreduce.am.env";
  private final RuleCase.Subject rule = rule("environment-list-malformed");

  @Test
  void paddedItemsAreJoinedUp() {
    rule.on(KEY, "\n  A=1,\n  B=x y\n")
        .finds(WARNING, KEY)
        .saying("A and B")
        .withFix(Safety.UNSAFE)
        .fixesTo(KEY, "A=1,B=x y");
    rule.on("yarn.nodemanager.admin-env", "A=1, B=2").finds(WARNING, "yarn.nodemanager.admin-env");
  }

  @Test
  void itemWithoutANameIsReported() {
    rule.on(KEY, "/opt/hadoop").finds(WARNING, KEY).saying("1 item");
    rule.on(KEY, "MOUNTS=/a:/a,/b:/b").finds(WARNING, KEY);
  }

  @Test
  void copiedPlaceholderIsAnError() {
    rule.on(KEY, "HADOOP_MAPRED_HOME=${full path of your hadoop distribution directory}")
        .finds(ERROR, KEY);
  }

  @Test
  void workingListsAreLeftAlone() {
    rule.on(KEY, "A=${HADOOP_HOME},B=$B:/x y,C=${D:-a b},E=").findsNothing();
    rule.on(KEY, "{{ job_environment }}").findsNothing();
  }

  @Test
  void hadoop2IsOutOfScope() {
    rule.on(Example.of(KEY, "A=1, B=2").option("hadoop", "2.7.3")).doesNotApply();
  }
}
