package dev.yarnmend.rules.environment;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.classpath.ContainerEnvironment.WHITELIST;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhitelistEntryPaddedTest {
  private final RuleCase.Subject rule = rule("whitelist-entry-padded");

  @ParameterizedTest
  @ValueSource(strings = {"A, B,C", "A ,B,C", "\n  A,\n  B,\n  C\n", "A\nB\tC"})
  void whiteSpaceGoes(String list) {
    rule.on(Example.of(WHITELIST, list).option("hadoop", "3.3.6"))
        .finds(ERROR, WHITELIST)
        .withFix(Safety.SAFE)
        .fixesTo(WHITELIST, "A,B,C");
  }

  @Test
  void onHadoop2ItIsANote() {
    rule.on(Example.of(WHITELIST, "A, B").option("hadoop", "2.7.3")).finds(NOTE, WHITELIST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A,B,", "A,{{ more_names }}", "A,B, A"})
  void listThatLosesNoNameIsLeftAlone(String list) {
    rule.on(WHITELIST, list).findsNothing();
  }
}
