package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class AuxServiceJarMissingTest {
  private static final String KEY = "yarn.nodemanager.aux-services.spark_shuffle.class";
  private static final String SPARK = "org.apache.spark.network.yarn.YarnShuffleService";

  private final RuleCase.Subject rule = rule("aux-service-jar-missing");

  private static Example spark() {
    return Example.of("yarn.nodemanager.aux-services", "spark_shuffle")
        .with(KEY, SPARK)
        .hostExports("HADOOP_HOME", "/opt/hadoop")
        .hostJar("/opt/hadoop/share/hadoop/yarn/a.jar", "a.B");
  }

  @Test
  void jarOffTheClasspathDoesNotCount() {
    rule.on(spark().hostJar("/opt/spark/yarn/shuffle.jar", SPARK)).finds(ERROR, KEY);
  }

  @Test
  void jarMayBeInHadoopTheServicesClasspathOrAScripts() {
    rule.on(spark().hostJar("/opt/hadoop/share/hadoop/yarn/lib/shuffle.jar", SPARK)).findsNothing();
    rule.on(spark().hostJar("/opt/spark/shuffle.jar", SPARK).with(KEY + "path", "/opt/spark/*"))
        .findsNothing();
    rule.on(
            spark()
                .hostJar("/opt/spark/shuffle.jar", SPARK)
                .file(
                    "hadoop-env.sh",
                    "export HADOOP_CLASSPATH=$HADOOP_CLASSPATH:/opt/spark/shuffle.jar\n"))
        .findsNothing();
  }

  @Test
  void classpathFromACommandIsNotChecked() {
    rule.on(spark().file("hadoop-env.sh", "export HADOOP_CLASSPATH=$(ls /opt/spark/*.jar)\n"))
        .isNotChecked("depends on a script");
  }
}
