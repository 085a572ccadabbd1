package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClasspathEntryQuotedTest {
  private final RuleCase.Subject rule = rule("classpath-entry-quoted");

  @Test
  void singleQuotesGo() {
    rule.on(YARN, "/conf,'/my lib/*'")
        .finds(ERROR, YARN)
        .withFix(Safety.SAFE)
        .fixesTo(YARN, "/conf,/my lib/*");
  }

  @Test
  void singleQuotesAroundTheWholeValueGo() {
    rule.on(YARN, "'/conf,/lib/*'").fixesTo(YARN, "/conf,/lib/*");
  }

  @Test
  void doubleQuoteWithoutAPartnerGoes() {
    rule.on(YARN, "\"/conf\",/lib/*\"").saying("no partner").fixesTo(YARN, "\"/conf\",/lib/*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"/conf,/lib/*\"", "/conf,\"/lib/*\"", "/home/o'neill/lib/*"})
  void workingFormsAreLeftAlone(String value) {
    rule.on(YARN, value).findsNothing();
  }
}
