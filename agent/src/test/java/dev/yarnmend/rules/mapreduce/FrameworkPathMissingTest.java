package dev.yarnmend.rules.mapreduce;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.SAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FrameworkPathMissingTest {
  private static final String PATH = Keys.FRAMEWORK_PATH;
  private static final String ARCHIVE = "hdfs:///apps/mr.tar.gz#mr-framework";

  private final RuleCase.Subject rule = rule("framework-path-missing");

  private static Example classpath(String value) {
    return Example.of("mapreduce.framework.name", "yarn")
        .with("mapreduce.application.classpath", value);
  }

  @Test
  void pathComesFromAnotherRole() {
    Example client = classpath("$PWD/mr-framework/hadoop/lib/*");
    rule.on(client).finds(ERROR, PATH).withFix(MANUAL);
    rule.on(client.in("historyserver/mapred-site.xml", PATH, ARCHIVE))
        .withFix(SAFE)
        .fixesTo(PATH, ARCHIVE);
  }

  @Test
  void thirdPartyClientOfCdpIsAWarning() {
    rule.on(Example.of("mapreduce.framework.name", "yarn").option("distribution", "cdp-7.1.9"))
        .finds(WARNING, PATH)
        .withFix(MANUAL);
  }

  @Test
  void installedJarsAndAJobsOwnFoldersAreLeftAlone() {
    rule.on(
            classpath("/usr/lib/hadoop-mapreduce/*,$PWD/lib/*")
                .option("distribution", "bigtop-3.3"))
        .findsNothing();
  }
}
