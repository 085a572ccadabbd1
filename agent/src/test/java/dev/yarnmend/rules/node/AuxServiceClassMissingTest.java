package dev.yarnmend.rules.node;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class AuxServiceClassMissingTest {
  private static final String KEY = "yarn.nodemanager.aux-services";

  private final RuleCase.Subject rule = rule("aux-service-class-missing");

  @Test
  void serviceNeedsAClass() {
    Example spark = Example.of(KEY, "mapreduce_shuffle,spark_shuffle");
    rule.on(spark).finds(ERROR, KEY + ".spark_shuffle.class").withFix(MANUAL);
    rule.on(
            spark.with(
                KEY + ".spark_shuffle.class", "org.apache.spark.network.yarn.YarnShuffleService"))
        .findsNothing();
  }

  @Test
  void defaultClassAndManifestAreLeftAlone() {
    rule.on(KEY, "mapreduce_shuffle").findsNothing();
    rule.on(Example.of(KEY, "spark_shuffle").with(KEY + ".manifest.enabled", "true"))
        .findsNothing();
  }
}
