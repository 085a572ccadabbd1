package dev.yarnmend.rules.mapreduce;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FrameworkNotInClasspathTest {
  private static final String KEY = "mapreduce.application.classpath";

  private final RuleCase.Subject rule = rule("framework-not-in-classpath");

  private static Example archive(String path) {
    return Example.of(Keys.FRAMEWORK_PATH, path);
  }

  @Test
  void pathAloneOrAnotherNameFails() {
    rule.on(archive("/apps/mr.tar.gz#mr-framework")).finds(ERROR, KEY);
    rule.on(archive("/apps/mr.tar.gz#mr").with(KEY, "$PWD/mr-framework/hadoop/*"))
        .saying("looks in mr-framework");
  }

  @Test
  void fragmentOrFileNameInTheClasspathWorks() {
    rule.on(
            archive("/hdp/apps/${hdp.version}/mr.tar.gz#mr-framework")
                .with(KEY, "$PWD/mr-framework/hadoop/a/*:$PWD/mr-framework/hadoop/b/*"))
        .findsNothing();
    rule.on(archive("/apps/mr.tar.gz").with(KEY, "$PWD/mr.tar.gz/hadoop/*")).findsNothing();
  }
}
