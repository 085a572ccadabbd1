package dev.yarnmend.rules.fair;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class FairWithCapacityMonitor extends Rule {
  private static final String KEY = Keys.MONITOR;

  FairWithCapacityMonitor() {
    super("fair-with-capacity-monitor", Scope.of(Role.RESOURCEMANAGER).onHadoop3());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    // Cloudera Manager decides by itself which scheduler's parameters reach the file.
    if (Deployment.usesScheduler(view, "FairScheduler")
        && context.facts().manager() != Facts.Manager.CLOUDERA
        && view.getBoolean(KEY, false)
        && view.get(Keys.MONITOR_POLICIES, "").contains(".ProportionalCapacityPreemptionPolicy")) {
      context
          .errorIfVersionKnown(
              KEY,
              "the monitor's preemption policy refuses the Fair Scheduler, so the ResourceManager"
                  + " will not start")
          .relatedTo(Deployment.SCHEDULER, Keys.MONITOR_POLICIES)
          .stopsDaemon(!context.facts().hadoopAssumed())
          .manualFix(
              "Set it to false; the Fair Scheduler's own switch is"
                  + " yarn.scheduler.fair.preemption");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The Fair Scheduler is in use with the Capacity Scheduler's preemption monitor on.")
        .why(
            "The monitor's default policy works only on the Capacity Scheduler, and throws on any"
                + " other. It is often left on when the scheduler is changed.")
        .symptom(
            "FairScheduler not instance of"
                + " org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler")
        .fix("Manual: whether the Fair Scheduler is to preempt instead is policy.")
        .source("Hadoop's `ProportionalCapacityPreemptionPolicy`, 3.4.3.")
        .shownBy(FairRules.example("").with(KEY, "true").option("hadoop", "3.4.3"));
  }
}
