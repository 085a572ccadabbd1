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

class ClasspathEntryEmptyTest {
  private final RuleCase.Subject rule = rule("classpath-entry-empty");

  @ParameterizedTest
  @CsvSource({
    "/other/a.jar, does not exist",
    "/lib/README, has no jars",
    "/lib/sub/a.jar, only in sub-folders",
    "/lib/a.Jar, takes only .jar"
  })
  void saysWhyAWildcardFindsNothing(String file, String why) {
    rule.on(Example.of(YARN, "/conf,/lib/*").hostHas("/conf/yarn-site.xml", file))
        .finds(ERROR, YARN)
        .saying(why)
        .withFix(Safety.MANUAL);
  }

  @Test
  void oneEmptyEntryAmongGoodOnesIsAWarning() {
    rule.on(
            Example.of(YARN, "/lib/*,$SITE/*")
                .with(ContainerEnvironment.WHITELIST, "SITE")
                .hostHas("/lib/a.jar"))
        .finds(WARNING, YARN)
        .saying("$SITE");
  }

  @Test
  void vendorsOptionalFolderIsLeftAlone() {
    rule.on(Example.of(YARN, "/lib/*,/usr/hdp/current/ext/hadoop/*").hostHas("/lib/a.jar"))
        .findsNothing();
  }

  @Test
  void needsTheHost() {
    rule.on(YARN, "/lib/*").isNotChecked("--on-host");
  }
}
