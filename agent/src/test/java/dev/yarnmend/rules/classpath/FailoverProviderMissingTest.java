package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailoverProviderMissingTest {
  private static final String KEY = "yarn.client.failover-proxy-provider";
  private static final String HEDGING =
      "org.apache.hadoop.yarn.client.RequestHedgingRMFailoverProxyProvider";
  private static final String CONFIGURED =
      "org.apache.hadoop.yarn.client.ConfiguredRMFailoverProxyProvider";
  private final RuleCase.Subject rule = rule("failover-provider-missing");

  private static Example hedging() {
    return Example.of(KEY, HEDGING).with("yarn.resourcemanager.ha.enabled", "true");
  }

  @ParameterizedTest
  @CsvSource({"hadoop, 2.7.3", "hadoop, 2.8.5", "distribution, hdp-2.4"})
  void releaseWithoutTheClassGetsTheOneThatAllHave(String fact, String value) {
    rule.on(hedging().option(fact, value))
        .finds(ERROR, KEY)
        .withFix(Safety.SAFE)
        .fixesTo(KEY, CONFIGURED);
  }

  @Test
  void oldJarsWithTheNodeManagersFolderAreFound() {
    rule.on(
            hedging()
                .with(YARN, "$HADOOP_CONF_DIR,/opt/hadoop-2.7.3/lib/*")
                .option("hadoop", "2.10.2"))
        .finds(WARNING, YARN)
        .withFix(Safety.UNSAFE)
        .fixesTo(KEY, CONFIGURED);
  }

  @ParameterizedTest
  @CsvSource({"hadoop, 2.10.2", "hadoop, 3.4.3", "distribution, hdp-2.6"})
  void releaseWithTheClassIsLeftAlone(String fact, String value) {
    rule.on(hedging().option(fact, value)).findsNothing();
  }

  @Test
  void withoutHaItIsNeverLoaded() {
    rule.on(Example.of(KEY, HEDGING).option("hadoop", "2.7.3")).findsNothing();
  }

  @Test
  void unknownReleaseIsNotChecked() {
    rule.on(hedging()).isNotChecked("not known");
  }
}
