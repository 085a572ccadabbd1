package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutorOwnershipWrongTest {
  private static final String PROGRAM = "/opt/hadoop/bin/container-executor";

  private final RuleCase.Subject rule = rule("executor-ownership-wrong");

  private static Example installed() {
    return Example.of(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR)
        .hostExports("HADOOP_HOME", "/opt/hadoop")
        .hostOwner(PROGRAM, "root", "hadoop", 06050)
        .hostHas("/opt/hadoop/etc/hadoop/container-executor.cfg");
  }

  @Test
  void everyFolderAboveTheFileMustBeRootsAlone() {
    rule.on(installed().hostOwner("/opt/hadoop/", "hadoop", "hadoop", 0755))
        .finds(ERROR, Deployment.EXECUTOR)
        .saying("/opt/hadoop belongs to hadoop");
    rule.on(installed().hostOwner("/opt/hadoop/etc/", "root", "hadoop", 0775)).saying("mode 775");
  }

  @Test
  void programMustBeSetuidAndClosedToOthers() {
    List.of(0750, 06755)
        .forEach(
            mode ->
                rule.on(installed().hostOwner(PROGRAM, "root", "hadoop", mode)).saying(PROGRAM));
  }

  @Test
  void programsOwnFileCountsRatherThanACopy() {
    rule.on(
            installed()
                .hostOwner("/etc/hadoop/conf/container-executor.cfg", "yarn", "hadoop", 0644))
        .findsNothing();
  }
}
