package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.Classpath.MAPREDUCE;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ClasspathLacksHadoopTest {
  private final RuleCase.Subject rule = rule("classpath-lacks-hadoop");

  private static Example jobs(String key, String classpath) {
    return Example.of(Deployment.FRAMEWORK, "yarn").with(key, classpath);
  }

  @Test
  void replacedClasspathLosesJars() {
    rule.on(jobs(YARN, "/h/etc/hadoop,/h/share/hadoop/mapreduce/*"))
        .finds(WARNING, YARN)
        .saying("common and yarn");
    rule.on(jobs(MAPREDUCE, "$HADOOP_MAPRED_HOME/share/hadoop/mapreduce/lib/*"))
        .finds(WARNING, MAPREDUCE);
    rule.on(
            jobs(YARN, "$HADOOP_COMMON_HOME/*,$HADOOP_YARN_HOME/*")
                .with("fs.defaultFS", "hdfs://n"))
        .saying("hdfs jars");
  }

  @Test
  void eitherKeyMaySupplyThem() {
    rule.on(
            jobs(YARN, "$HADOOP_CONF_DIR")
                .with(
                    MAPREDUCE,
                    "/h/share/hadoop/common/*:/h/share/hadoop/yarn/*:/usr/lib/hadoop-mapreduce/*"))
        .findsNothing();
    rule.on(jobs(MAPREDUCE, "/h/share/hadoop/mapreduce/*")).findsNothing();
  }

  @Test
  void unknownEntryMayHoldAnything() {
    rule.on(jobs(YARN, "/h/share/hadoop/common/*,/site/jars/*")).findsNothing();
  }
}
