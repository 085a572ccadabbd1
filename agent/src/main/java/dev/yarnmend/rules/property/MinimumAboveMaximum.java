package dev.yarnmend.rules.property;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;
import java.util.Arrays;

final class MinimumAboveMaximum extends Rule {

  MinimumAboveMaximum() {
    super("minimum-above-maximum", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    Role role = context.role();
    if (role == Role.RESOURCEMANAGER) {
      String exits = "the ResourceManager rejects the pair";
      for (String unit : Arrays.asList("mb", "vcores")) {
        compare(
            context,
            "yarn.scheduler.minimum-allocation-" + unit,
            "yarn.scheduler.maximum-allocation-" + unit,
            Severity.ERROR,
            exits);
      }
      compare(
          context,
          "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms",
          "yarn.nm.liveness-monitor.expiry-interval-ms",
          Severity.ERROR,
          exits);
      compare(
          context,
          "yarn.resourcemanager.state-store.max-completed-applications",
          "yarn.resourcemanager.max-completed-applications",
          Severity.NOTE,
          "the lower one counts for both");
    } else if (role == Role.NODEMANAGER) {
      compare(
          context,
          Keys.DISK_CHECKER + "disk-utilization-watermark-low-per-disk-percentage",
          Keys.DISK_CHECKER + "max-disk-utilization-per-disk-percentage",
          Severity.WARNING,
          "the watermark is ignored");
      compare(
          context,
          Keys.DISK_CHECKER + "min-free-space-per-disk-mb",
          Keys.DISK_CHECKER + "min-free-space-per-disk-watermark-high-mb",
          Severity.WARNING,
          "the watermark is ignored");
    } else if (role == Role.CLIENT) {
      compare(
          context,
          "mapreduce.reduce.shuffle.memory.limit.percent",
          "mapreduce.reduce.shuffle.merge.percent",
          Severity.WARNING,
          "reducers refuse to start");
      compare(
          context,
          "yarn.resourcemanager.connect.retry-interval.ms",
          "yarn.resourcemanager.connect.max-wait.ms",
          Severity.NOTE,
          "a client waits longer than its limit");
    }
  }

  private static void compare(
      Context context, String lowKey, String highKey, Severity severity, String consequence) {
    View view = context.view();
    if (!view.isSet(lowKey) && !view.isSet(highKey)) {
      return;
    }
    Double low = Values.decimal(view, lowKey);
    Double high = Values.decimal(view, highKey);
    boolean known = !context.facts().fragment() || (view.isSet(lowKey) && view.isSet(highKey));
    // Zero and less mean no limit, or are out of range.
    if (known && low != null && high != null && high > 0 && low > high) {
      String blamed = view.isSet(lowKey) ? lowKey : highKey;
      context
          .report(
              severity,
              blamed,
              String.format(
                  "%s is %s, above the %s of %s, so %s",
                  lowKey, Values.show(low), Values.show(high), highKey, consequence))
          .relatedTo(blamed.equals(lowKey) ? highKey : lowKey)
          .stopsDaemon(severity == Severity.ERROR)
          .manualFix("Lower the first or raise the second");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "Two values contradict each other: a minimum is above its maximum, or an interval is"
                + " longer than its time limit.")
        .why(
            "The ResourceManager will not start with inverted allocation limits, or with nodes that"
                + " expire between two heartbeats. One of the pair is often a default, which no"
                + " file shows.")
        .symptom(
            "Invalid resource scheduler",
            "Nodemanager expiry interval should be no less than heartbeat interval",
            "maxSingleShuffleLimit should be less than mergeThreshold")
        .fix("Manual: either value could give way.")
        .source("Hadoop's code, 3.4.3.")
        .shownBy(Example.of("yarn.scheduler.maximum-allocation-mb", "512"));
  }
}
