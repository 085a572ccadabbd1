package dev.yarnmend.rules.node;

import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class CgroupsAbsent extends Rule {
  private static final String USUAL = "/sys/fs/cgroup";

  CgroupsAbsent() {
    super("cgroups-absent", Scope.of(Role.NODEMANAGER).needingHost());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!Deployment.usesCgroups(view)) {
      return;
    }
    Host host = context.host();
    String path = view.trimmed(Keys.CGROUPS + "mount-path");
    if (view.getBoolean(Keys.CGROUPS + "mount", false)) {
      if (path.startsWith("/") && host.kind(path) == Host.Kind.ABSENT) {
        context
            .error(
                Keys.CGROUPS + "mount-path",
                "the NodeManager is to mount cgroups at "
                    + path
                    + ", which does not exist on this host")
            .stopsDaemon(true)
            .manualFix(
                "Make the folder, or use the system's mounts by switching "
                    + Keys.CGROUPS
                    + "mount off");
      }
    } else if (host.kind(USUAL + "/cgroup.controllers") == Host.Kind.FILE
        && !context.hadoop().atLeast(3, 5)
        && (path.isEmpty() || host.kind(path + "/cpu") == Host.Kind.ABSENT)) {
      // Vendors have brought version 2 into older releases.
      boolean certain = context.isApache() && !context.facts().hadoopAssumed();
      context
          .report(
              certain ? Severity.ERROR : Severity.WARNING,
              Deployment.EXECUTOR,
              "this host has only cgroups version 2, which Apache Hadoop cannot use before 3.5")
          .relatedTo(Keys.CGROUPS + "mount-path", Keys.CGROUPS + "hierarchy")
          .stopsDaemon(certain)
          .manualFix(
              "Boot with systemd.unified_cgroup_hierarchy=0, or run the NodeManager without"
                  + " cgroups");
    } else {
      checkHierarchy(
          context,
          path.startsWith("/") && host.kind(path + "/cpu") == Host.Kind.FOLDER ? path : USUAL);
    }
  }

  private static void checkHierarchy(Context context, String root) {
    Host host = context.host();
    String controller = root + "/cpu";
    String hierarchy =
        (controller + "/" + context.view().trimmed(Keys.CGROUPS + "hierarchy")).replace("//", "/");
    Host.Ownership above = host.ownership(controller);
    // Cloudera Manager and Ambari make the folder as they start the NodeManager.
    if (!context.isManaged()
        && above != null
        && above.user.equals("root")
        && host.kind(hierarchy) == Host.Kind.ABSENT) {
      context
          .warning(
              Keys.CGROUPS + "hierarchy", hierarchy + " does not exist, and only root can make it")
          .manualFix("Make it at each boot, and give it to the NodeManager's user");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "Containers are to run in cgroups, but this host lacks the mount point, the hierarchy"
                + " or version 1 of cgroups.")
        .why(
            "The NodeManager sets its controllers up as it starts, and exits when it cannot."
                + " Current Linux distributions boot with version 2 alone, and a hierarchy made by"
                + " hand is gone after a reboot.")
        .symptom(
            "Controller cpu not mounted",
            "Not able to enforce cpu weights",
            "Failed to bootstrap configured resource subsystems")
        .fix("Manual: it takes root.")
        .source("Hadoop's `CGroupsHandlerImpl`. The native executor was not run.")
        .shownBy(
            Example.of(Deployment.EXECUTOR, NodeRules.LINUX_EXECUTOR)
                .with("yarn.nodemanager.resource.cpu.enabled", "true")
                .option("hadoop", "3.3.6")
                .hostHas(USUAL + "/cgroup.controllers"));
  }
}
