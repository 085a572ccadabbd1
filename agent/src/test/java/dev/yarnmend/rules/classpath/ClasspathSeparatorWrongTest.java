package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.classpath.Classpath.MAPREDUCE;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClasspathSeparatorWrongTest {
  private final RuleCase.Subject rule = rule("classpath-separator-wrong");

  @Test
  void semicolonsBecomeCommas() {
    rule.on(YARN, "/conf;/a/*;$B/*")
        .finds(ERROR, YARN)
        .withFix(Safety.SAFE)
        .fixesTo(YARN, "/conf,/a/*,$B/*");
  }

  @Test
  void lineBreakGetsACommaAndStays() {
    rule.on(YARN, "\n  /conf\n  /a/*\n").fixesTo(YARN, "\n  /conf,\n  /a/*\n");
  }

  @Test
  void colonBeforeALineBreakBecomesAComma() {
    rule.on(YARN, "/conf:\n  /a/*:/b/*").fixesTo(YARN, "/conf,\n  /a/*:/b/*");
  }

  @Test
  void blankBetweenPathsBecomesAComma() {
    rule.on(YARN, "/a/* /b/*").fixesTo(YARN, "/a/*,/b/*");
  }

  @Test
  void breakInsideAPathIsManual() {
    rule.on(YARN, "/opt/had\n  oop/lib/*").finds(ERROR, YARN).withFix(Safety.MANUAL);
  }

  @Test
  void mapReduceSplitsAtLineBreaksFromHadoop29() {
    rule.on(Example.of(MAPREDUCE, "/a/*\n/b/*").option("hadoop", "3.4.3")).findsNothing();
    rule.on(Example.of(MAPREDUCE, "/a/*\n/b/*").option("hadoop", "2.7.3")).finds(ERROR, MAPREDUCE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/conf:/a/*",
        "/conf<CPS>/a/*",
        "\n  /conf,\n  /a/*\n  ,/b/*\n",
        "/my lib/*, /b/*",
        "{{ hadoop_home }}/*"
      })
  void workingFormsAreLeftAlone(String value) {
    rule.on(YARN, value).findsNothing();
  }

  @Test
  void windowsClusterIsLeftAlone() {
    rule.on(YARN, "C:\\hadoop\\conf;C:\\hadoop\\lib\\*").doesNotApply();
  }
}
