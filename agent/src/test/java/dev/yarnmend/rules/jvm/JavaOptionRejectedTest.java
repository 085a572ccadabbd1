package dev.yarnmend.rules.jvm;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JavaOptionRejectedTest {
  private static final String MAP = "mapreduce.map.java.opts";

  private final RuleCase.Subject rule = rule("java-option-rejected");

  private static Example script(String text) {
    return new Example().file("yarn-env.sh", text);
  }

  @Test
  void optionThatReachesADaemonThroughAnotherVariableStopsIt() {
    Finding finding =
        rule.on(
                script(
                    "export JAVA_HOME=/usr/lib/jvm/java-17-openjdk\n"
                        + "GC=\"-verbose:gc \\\n"
                        + " -XX:+PrintGCDateStamps\"\n"
                        + "YARN_NODEMANAGER_OPTS=\"$GC -Xmx1g\"\n"))
            .finds(ERROR, "GC")
            .finding();
    assertThat(List.of(finding.origin().toString(), finding.roles(), finding.stopsDaemon()))
        .containsExactly("yarn-env.sh:2", Set.of(Role.NODEMANAGER), true);
  }

  @Test
  void jobsOptionIsRemoved() {
    rule.on(
            Example.of(MAP, "--add-opens java.base/java.lang=ALL-UNNAMED -Xmx1g")
                .option("java", "8"))
        .finds(ERROR, MAP)
        .withFix(UNSAFE)
        .fixesTo(MAP, "-Xmx1g");
    rule.on(Example.of(MAP, "-Xmx1g -XX:+UseConcMarkSweepGC").option("java", "17"))
        .fixesTo(MAP, "-Xmx1g");
  }

  @Test
  void optionsThatMayNotReachTheJvmAreLeftAlone() {
    for (String text :
        List.of(
            "if [ $v -ge 17 ]; then\n YARN_OPTS=--add-opens=a/b=c\nfi",
            "# YARN_OPTS=--add-opens=a/b=c",
            "YARN_OPTS=--add-opens=a/b=c\nYARN_OPTS=-Xmx1g",
            "YARN_OPTS='-XX:+IgnoreUnrecognizedVMOptions --add-opens=a/b=c'",
            "HDFS_NAMENODE_OPTS=--add-opens=a/b=c")) {
      rule.on(script(text).option("java", "8")).findsNothing();
    }
  }

  @Test
  void unknownJavaIsNotChecked() {
    rule.on(MAP, "-XX:MaxPermSize=128m").isNotChecked("--java");
  }
}
