package dev.yarnmend.rules.environment;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.ContainerEnvironment.WHITELIST;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class WhitelistNameMissingTest {
  private final RuleCase.Subject rule = rule("whitelist-name-missing");

  @Test
  void autoAddsClouderasFourNames() {
    rule.on(WHITELIST, "JAVA_HOME,PATH")
        .finds(NOTE, WHITELIST)
        .withFix(Safety.SAFE)
        .fixesTo(WHITELIST, "JAVA_HOME,PATH,HADOOP_HOME,LANG,TZ");
  }

  @Test
  void namedVariableIsAddedToTheReleasesDefault() {
    rule.on(new Example().option("hadoop", "2.7.3").option("env-whitelist", "SITE"))
        .finds(WARNING, WHITELIST)
        .fixesTo(
            WHITELIST,
            "JAVA_HOME,HADOOP_COMMON_HOME,HADOOP_HDFS_HOME,HADOOP_CONF_DIR,HADOOP_YARN_HOME,SITE");
  }

  @Test
  void apachesDefaultAndHadoop2AreLeftAlone() {
    rule.on(new Example().option("hadoop", "3.4.3")).findsNothing();
    rule.on(Example.of(WHITELIST, "JAVA_HOME").option("hadoop", "2.10.2")).findsNothing();
  }
}
