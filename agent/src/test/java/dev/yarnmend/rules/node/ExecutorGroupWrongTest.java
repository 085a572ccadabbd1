package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ExecutorGroupWrongTest {
  private static final String GROUP = NodeRules.EXECUTOR_GROUP;

  private final RuleCase.Subject rule = rule("executor-group-wrong");

  private static Example file(String group) {
    return Example.of(GROUP, "hadoop").file("container-executor.cfg", GROUP + "=" + group + "\n");
  }

  @Test
  void sampleFileNamesNoGroup() {
    rule.on(file("#configured value").with(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR))
        .finds(ERROR, GROUP);
    rule.on(file("yarn").with(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR)).finds(WARNING, GROUP);
    rule.on(file("hadoop # the daemons'").with(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR))
        .findsNothing();
  }

  @Test
  void sampleFileBesideTheDefaultExecutorIsLeftAlone() {
    rule.on(file("#configured value")).findsNothing();
  }
}
