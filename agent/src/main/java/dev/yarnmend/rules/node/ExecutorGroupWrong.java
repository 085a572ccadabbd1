package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.node.NodeRules.EXECUTOR_FILE;
import static dev.yarnmend.rules.node.NodeRules.EXECUTOR_GROUP;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;

final class ExecutorGroupWrong extends Rule {
  ExecutorGroupWrong() {
    super("executor-group-wrong", Scope.of(Role.NODEMANAGER));
  }

  /** The group that the executor's own file names; empty where it names none. */
  static String groupIn(String file) {
    for (String line : file.split("\n", -1)) {
      if (line.trim().startsWith(EXECUTOR_GROUP) && line.contains("=")) {
        return line.substring(
                line.indexOf('=') + 1,
                line.indexOf('#') > line.indexOf('=') ? line.indexOf('#') : line.length())
            .trim();
      }
    }
    return "";
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!Deployment.usesLinuxExecutor(view)) {
      return;
    }
    String file = view.text(EXECUTOR_FILE).orElse(null);
    if (file == null) {
      context.notChecked(EXECUTOR_FILE + " is not among the files, or is root's alone");
      return;
    }
    String own = groupIn(file);
    String expected = view.trimmed(EXECUTOR_GROUP);
    if (own.isEmpty()) {
      context
          .reportText(
              Severity.ERROR,
              EXECUTOR_FILE,
              0,
              EXECUTOR_GROUP,
              EXECUTOR_FILE + " names no group, so the executor's self-test fails")
          .relatedTo(Deployment.EXECUTOR)
          .stopsDaemon(true)
          .manualFix(
              "Set "
                  + EXECUTOR_GROUP
                  + " in that file to the group that owns the container-executor program");
    } else if (!expected.isEmpty() && !expected.equals(own) && !Values.isUnfilled(own + expected)) {
      context
          .warning(
              EXECUTOR_GROUP,
              EXECUTOR_FILE + " names the group " + own + " instead, and the executor goes by that")
          .relatedTo(Deployment.EXECUTOR)
          .manualFix("Name the group that owns the container-executor program in both files");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The Linux container executor is in use, but `container-executor.cfg` names no group,"
                + " or another than `yarn-site.xml`.")
        .why(
            "The executor checks the group before it does anything else, and the NodeManager exits"
                + " when it fails. Hadoop's sample file has a comment in the value's place.")
        .symptom(
            "Can't get configured value for yarn.nodemanager.linux-container-executor.group",
            "Linux container executor not configured properly")
        .fix("Manual: the file is root's.")
        .source("Hadoop's secure mode guide. The native executor was not run.")
        .shownBy(
            Example.of(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR)
                .file(EXECUTOR_FILE, EXECUTOR_GROUP + "=#configured value\nmin.user.id=1000\n"));
  }
}
