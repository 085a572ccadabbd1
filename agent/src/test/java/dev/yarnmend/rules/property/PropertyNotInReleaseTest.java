package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class PropertyNotInReleaseTest {
  private static final String NEW = "yarn.nodemanager.elastic-memory-control.enabled";
  private static final String OLD = "mapreduce.jobtracker.handler.count";

  private final RuleCase.Subject rule = rule("property-not-in-release");

  @Test
  void laterAndRemovedPropertiesAreNotes() {
    rule.on(Example.of(NEW, "true").option("hadoop", "2.10.2"))
        .finds(NOTE, NEW)
        .saying("3.3.6 does");
    rule.on(Example.of(OLD, "10").option("distribution", "hdp-2.6").upgradeTo("hdp-3.1"))
        .finds(NOTE, OLD)
        .saying("did");
  }

  @Test
  void releaseThatHasItOrMayHaveItIsLeftAlone() {
    rule.on(Example.of(NEW, "true").option("hadoop", "3.3.6")).findsNothing();
    rule.on(Example.of(NEW, "true").option("distribution", "cdp-7.1.9")).findsNothing();
    rule.on(Example.of(NEW, "true").option("hadoop", "3.2.4")).findsNothing();
  }

  @Test
  void nameThatHadoopBuildsAsItRunsIsStillRead() {
    rule.on(
            Example.of("yarn.nodemanager.health-checker.script.timeout-ms", "9")
                .option("hadoop", "3.4.3"))
        .findsNothing();
  }
}
