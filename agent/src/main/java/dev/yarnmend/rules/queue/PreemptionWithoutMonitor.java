package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import java.util.Collections;

final class PreemptionWithoutMonitor extends Rule {
  private static final String INTRA_QUEUE =
      "yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled";
  private static final String POLICY =
      "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy";
  private static final String RISK =
      "containers start to be killed, between queues as well as within them";

  PreemptionWithoutMonitor() {
    super("preemption-without-monitor", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!QueueTree.isInUse(view) || !view.getBoolean(INTRA_QUEUE, false)) {
      return;
    }
    // HDP's stacks switch the flag on for everyone and leave the monitor as the only switch.
    boolean stock = context.facts().manager() == Facts.Manager.AMBARI || view.isSet(Keys.MONITOR);
    if (!view.getBoolean(Keys.MONITOR, false)) {
      context
          .report(
              stock && !ordersFairly(context) ? Severity.NOTE : Severity.WARNING,
              Keys.MONITOR,
              "intra-queue preemption is on, but the scheduler monitor is off, so nothing is"
                  + " preempted")
          .relatedTo(INTRA_QUEUE)
          .unsafeFix("Switch the monitor on", RISK, view.set(Keys.MONITOR, "true"));
    }
    if (view.isSet(Keys.MONITOR_POLICIES)
        && view.getList(Keys.MONITOR_POLICIES).stream()
            .noneMatch(name -> name.contains("Preemption"))) {
      context
          .warning(
              Keys.MONITOR_POLICIES,
              "intra-queue preemption is on, but the monitor runs no preemption policy")
          .relatedTo(INTRA_QUEUE)
          .unsafeFix(
              "Add the preemption policy",
              RISK,
              view.set(
                  Keys.MONITOR_POLICIES,
                  Lists.append(
                      view.written(Keys.MONITOR_POLICIES), Collections.singleton(POLICY))));
    }
  }

  private static boolean ordersFairly(Context context) {
    return QueueRules.treeOf(context)
        .map(
            tree ->
                tree.queues().stream()
                    .anyMatch(queue -> "fair".equals(queue.get("ordering-policy"))))
        .orElse(false);
  }

  @Override
  public Doc doc() {
    return Doc.of("Intra-queue preemption is on, but the monitor that would carry it out is not.")
        .why(
            "The flag does nothing without `yarn.resourcemanager.scheduler.monitor.enable` and a"
                + " preemption policy among the monitor's. With both, Apache Hadoop preempts for a"
                + " second user of a fair queue, but was not seen to do so between one user's"
                + " applications. Where the monitor is switched off expressly and no queue is fair,"
                + " this is a note.")
        .fix(
            "Unsafe, because the monitor also starts preemption between queues. It needs a"
                + " restart.")
        .source("Seen on Hadoop 3.4.2.")
        .shownBy(Example.of(INTRA_QUEUE, "true"));
  }
}
