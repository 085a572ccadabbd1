package dev.yarnmend.rules.property;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class BooleanUnrecognisedTest {
  private static final String KEY = "yarn.log-aggregation-enable";

  private final RuleCase.Subject rule = rule("boolean-unrecognised");

  @Test
  void wordThatMeansTrueBecomesTrue() {
    List.of("1", "Yes", "ture", "\"true\"")
        .forEach(
            word ->
                rule.on(KEY, word)
                    .finds(WARNING, KEY)
                    .saying("silently uses false")
                    .withFix(UNSAFE)
                    .fixesTo(KEY, "true"));
  }

  @Test
  void wordThatMeansTheDefaultIsANote() {
    rule.on("yarn.acl.enable", "0").finds(NOTE, "yarn.acl.enable");
  }

  @Test
  void caseAndWhiteSpaceDoNotMatter() {
    rule.on(KEY, " TRUE\n").findsNothing();
  }
}
