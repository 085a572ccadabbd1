package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.classpath.Classpath.MAPREDUCE;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.config.Limits;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClasspathWildcardPatternTest {
  private final RuleCase.Subject rule = rule("classpath-wildcard-pattern");

  @ParameterizedTest
  @ValueSource(strings = {"*.jar", "*.JAR", "*.*", "*/"})
  void everyJarBecomesALoneStar(String pattern) {
    rule.on(YARN, "/conf,\n  /lib/" + pattern + ",/more/*")
        .finds(ERROR, YARN)
        .withFix(Safety.SAFE)
        .fixesTo(YARN, "/conf,\n  /more/*,/lib/*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/lib/m*", "/a/*/m.jar", "/a/*/lib/*", "/a/*/*.jar", "/lib/hadoop-*.jar"})
  void narrowerPatternIsManual(String entry) {
    rule.on(YARN, entry).finds(ERROR, YARN).withFix(Safety.MANUAL);
  }

  @Test
  void fixGoesToThePropertyThatHoldsTheEntry() {
    rule.on(Example.of(YARN, "/conf,${site.jars}").with("site.jars", "/lib/*.jar"))
        .fixesTo("site.jars", "/lib/*");
  }

  @Test
  void mapReducesClasspathIsJudgedToo() {
    rule.on(MAPREDUCE, "/mr/*.jar").fixesTo(MAPREDUCE, "/mr/*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"*", "$PWD/*:/lib/*", "\"/my lib/*\"", "/a/*<CPS>/b/*", "$(ls /lib/*.jar)"})
  void workingFormsAreLeftAlone(String value) {
    rule.on(YARN, value).findsNothing();
  }

  @Test
  void faultsBeyondTheFirstTwentyAreFixedToo() {
    String value =
        IntStream.range(0, 30).mapToObj(n -> "/" + n + "/*.jar").collect(Collectors.joining(","));
    assertThat(rule.on(YARN, value).fixesTo(YARN, value.replace(".jar", "")).findings())
        .hasSize(20);
  }

  @Test
  void classpathBeyondTheLimitIsNotChecked() {
    rule.on(YARN, "/a/*.jar,".repeat(Limits.CLASSPATH_ENTRIES + 1))
        .isNotChecked("more than 2000 entries");
  }
}
