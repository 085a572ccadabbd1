package dev.yarnmend.rules.cloudera;

import dev.yarnmend.catalogue.Catalogue;
import dev.yarnmend.catalogue.Property;
import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;
import java.util.Locale;

final class CdpFeatureUnsupported extends Rule {
  private static final String SWITCH_OFF = "Switch it off";

  /** A key, text in its value that shows the feature, the feature, and the way out. */
  private static final String[][] FEATURES = {
    {
      Deployment.SCHEDULER,
      "FairScheduler",
      "the Fair Scheduler or its dynamic resource pools",
      "Convert the queues with 'yarnmend queues from-fair'"
    },
    {Deployment.SCHEDULER, "FifoScheduler", "the FIFO scheduler", "Use the Capacity Scheduler"},
    {
      "yarn.timeline-service.enabled",
      "true",
      "the Application Timeline Server",
      "Switch it off, and use the history servers of MapReduce and Spark"
    },
    {
      Keys.RM + "opportunistic-container-allocation.enabled",
      "true",
      "opportunistic containers",
      SWITCH_OFF
    },
    {Keys.RM + "auto-update.containers", "true", "container resizing", SWITCH_OFF},
    {Keys.NM + "distributed-scheduling.enabled", "true", "distributed scheduling", SWITCH_OFF},
    {
      Deployment.EXECUTOR,
      "DockerContainerExecutor",
      "the DockerContainerExecutor",
      "Use the Linux container executor"
    },
    {Keys.RM + "reservation-system.enable", "true", "reservations", SWITCH_OFF},
    {Keys.RM + "resource-profiles.enabled", "true", "resource profiles", SWITCH_OFF},
    {
      Keys.RM + "store.class",
      "FileSystemRMStateStore",
      "a state store outside ZooKeeper",
      "Use ZKRMStateStore; the applications in the old store are forgotten"
    },
    {
      Keys.RM + "store.class",
      "LeveldbRMStateStore",
      "a state store outside ZooKeeper",
      "Use ZKRMStateStore; the applications in the old store are forgotten"
    },
    {
      SchedulerStore.KEY,
      "leveldb",
      "a pluggable scheduler store other than Queue Manager's",
      "Save the queues with 'yarnmend queues export', and use Queue Manager"
    },
    {
      SchedulerStore.KEY,
      "fs",
      "a pluggable scheduler store other than Queue Manager's",
      "Save the queues with 'yarnmend queues export', and use Queue Manager"
    },
    {"yarn.sharedcache.enabled", "true", "the shared cache", SWITCH_OFF},
    {"yarn.federation.enabled", "true", "YARN federation", SWITCH_OFF},
    {"yarn.webapp.api-service.enable", "true", "native services", SWITCH_OFF}
  };

  CdpFeatureUnsupported() {
    super("cdp-feature-unsupported", Scope.allRoles().onCdp());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    for (String[] feature : FEATURES) {
      if (isChosen(context, feature[0])
          && view.trimmed(feature[0])
              .toLowerCase(Locale.ROOT)
              .endsWith(feature[1].toLowerCase(Locale.ROOT))) {
        report(context, feature[0], feature[2], feature[3]);
      }
    }
    String rolling = Keys.NM + "log-aggregation.roll-monitoring-interval-seconds";
    Long seconds = Values.whole(view, rolling);
    if (isChosen(context, rolling) && seconds != null && seconds > 0) {
      report(
          context,
          rolling,
          "rolling log aggregation",
          "Remove it, and expect logs only when an application ends");
    }
    String plugins = Keys.NM + "resource-plugins";
    if (isChosen(context, plugins)
        && view.get(plugins, "").contains("gpu")
        && view.get(Keys.NM + "runtime.linux.allowed-runtimes", "").contains("docker")) {
      report(context, plugins, "GPUs in Docker containers", "Run GPU work outside Docker");
    }
    for (String key : view.keys("mapreduce.pipes.executable")) {
      report(context, key, "Hadoop Pipes", "Use Hadoop Streaming");
    }
    for (String key : view.keys("yarn.scheduler.capacity.root.")) {
      Long priority =
          key.endsWith(".priority") && view.role() == Role.RESOURCEMANAGER
              ? Values.whole(view, key)
              : null;
      if (priority != null && priority != 0) {
        report(context, key, "queue priorities", "Express the preference through capacities");
      }
    }
    Facts before = context.facts().before();
    if (before != null
        && before.distribution().is(Distribution.Vendor.CDH)
        && view.role() == Role.RESOURCEMANAGER
        && !view.isSet(Deployment.SCHEDULER)) {
      report(
          context,
          Deployment.SCHEDULER,
          FEATURES[0][2] + ", which CDH uses by default",
          FEATURES[0][3]);
    }
  }

  /**
   * Whether the operator set it, for a role that reads it; Cloudera Manager sets some of these
   * itself.
   */
  private static boolean isChosen(Context context, String key) {
    View view = context.view();
    Property property = view.isSet(key) ? Catalogue.find(key, context.hadoop()) : null;
    return view.isSet(key) && (property == null || property.isReadBy(view.role()));
  }

  private static void report(Context context, String key, String feature, String wayOut) {
    // Later runtimes support some of these, and Cloudera Manager switches some on for its own use.
    boolean stock =
        context.facts().before() == null
            && (key.contains("api-service")
                || key.contains("roll-monitoring")
                || key.endsWith(".priority"));
    context
        .report(stock ? Severity.NOTE : Severity.WARNING, key, "CDP does not support " + feature)
        .manualFix(wayOut);
  }

  @Override
  public Doc doc() {
    return Doc.of("The configuration uses a feature that Cloudera lists as unsupported in CDP.")
        .why(
            "It may work, but Cloudera does not stand behind it, and an upgrade may drop it. The"
                + " list is that of Runtime 7.2; later releases may support more. `check"
                + " --upgrade-to cdp-7.1.9` applies it to an HDP or CDH cluster.")
        .fix("Manual: each finding names the way out.")
        .source("Cloudera's known issues, \"Unsupported Features\".")
        .shownBy(
            Example.of("yarn.timeline-service.enabled", "true")
                .option("distribution", "cdp-7.2.9"));
  }
}
