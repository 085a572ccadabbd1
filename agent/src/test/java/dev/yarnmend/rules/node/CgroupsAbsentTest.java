package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class CgroupsAbsentTest {
  private static final String CGROUPS = "yarn.nodemanager.linux-container-executor.cgroups.";

  private final RuleCase.Subject rule = rule("cgroups-absent");

  private static Example cgroups(String hadoop) {
    return Example.of(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR)
        .with("yarn.nodemanager.resource.cpu.enabled", "true")
        .option("hadoop", hadoop);
  }

  @Test
  void versionTwoNeedsHadoop35() {
    rule.on(cgroups("3.3.6").hostHas("/sys/fs/cgroup/cgroup.controllers"))
        .finds(ERROR, Deployment.EXECUTOR);
    rule.on(cgroups("3.5.0").hostHas("/sys/fs/cgroup/cgroup.controllers")).findsNothing();
  }

  @Test
  void mountPointAndHierarchyMustExist() {
    rule.on(
            cgroups("3.3.6")
                .with(CGROUPS + "mount", "true")
                .with(CGROUPS + "mount-path", "/cgroup")
                .hostHas())
        .finds(ERROR, CGROUPS + "mount-path");
    rule.on(cgroups("3.3.6").hostHas("/sys/fs/cgroup/cpu/")).finds(WARNING, CGROUPS + "hierarchy");
    rule.on(cgroups("3.3.6").hostHas("/sys/fs/cgroup/cpu/hadoop-yarn/")).findsNothing();
  }
}
