package dev.yarnmend.rules.environment;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class WhitelistLacksJavaHomeTest {
  private static final String KEY = ContainerEnvironment.WHITELIST;
  private final RuleCase.Subject rule = rule("whitelist-lacks-java-home");

  @Test
  void nameIsAdded() {
    rule.on(KEY, "HADOOP_MAPRED_HOME")
        .finds(WARNING, KEY)
        .withFix(Safety.UNSAFE)
        .fixesTo(KEY, "HADOOP_MAPRED_HOME,JAVA_HOME");
  }

  @Test
  void variableThatArrivesIsLeftAlone() {
    rule.on(KEY, "TZ,JAVA_HOME").findsNothing();

    rule.on(Example.of(KEY, "TZ").with(ContainerEnvironment.ADMIN_ENV, "JAVA_HOME=/j"))
        .findsNothing();
    rule.on(
            Example.of(KEY, "TZ")
                .with("yarn.app.mapreduce.am.env", "JAVA_HOME=/j")
                .with("mapred.child.env", "JAVA_HOME=/j"))
        .findsNothing();
  }

  @Test
  void hadoop2IsOutOfScope() {
    rule.on(Example.of(KEY, "TZ").option("hadoop", "2.10.2")).doesNotApply();
  }
}
