package dev.yarnmend.rules.mapreduce;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FrameworkLeftLocalTest {
  private static final String KEY = "mapreduce.framework.name";

  private final RuleCase.Subject rule = rule("framework-left-local");

  private static Example shuffle() {
    return Example.of("yarn.nodemanager.aux-services", "mapreduce_shuffle");
  }

  @Test
  void jobsMoveToYarn() {
    rule.on(shuffle().with("mapreduce.job.reduces", "2").option("hadoop", "2.10.2"))
        .finds(WARNING, KEY)
        .withFix(UNSAFE)
        .fixesTo(KEY, "yarn");
  }

  @Test
  void deliberateChoiceOrPartialCopyIsANote() {
    rule.on(shuffle().with(KEY, "local")).finds(NOTE, KEY).withFix(MANUAL);
    rule.on(shuffle()).finds(NOTE, KEY);
  }

  @Test
  void clusterForSparkAloneIsLeftAlone() {
    rule.on("yarn.nodemanager.aux-services", "spark_shuffle").findsNothing();
  }
}
