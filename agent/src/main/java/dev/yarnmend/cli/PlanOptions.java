package dev.yarnmend.cli;

import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.plan.SavedPlan;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The way from a plan to its report, for every command that changes configuration. */
final class PlanOptions {
  @Option(names = "--dry-run", description = "Show the changes as a diff, and make none.")
  boolean dryRun;

  @Option(
      names = "--save-plan",
      paramLabel = "FILE",
      description = "Write the plan to a file for 'fix --plan', and change nothing.")
  @Nullable Path savePlan;

  boolean writes() {
    return !dryRun && savePlan == null;
  }

  /**
   * Plans against the target as it is, and unless this is a dry run, applies and journals the plan.
   */
  Outcome carryOut(Target target, Settings settings, Function<Snapshot, Plan> planner) {
    Mender mender = new Mender(target, Journal.of(target, settings));
    try (Target.Lock lock = writes() ? target.lock() : () -> {}) {
      List<String> warnings =
          new ArrayList<>(writes() ? mender.settle() : Mender.review(target, settings));
      Snapshot snapshot = target.read();
      Plan plan = planner.apply(snapshot);
      warnings.addAll(plan.draft().warnings());
      if (savePlan != null) {
        SavedPlan.save(plan, target, savePlan);
      }
      Run run = writes() && !plan.isEmpty() ? mender.apply(plan, Run.Action.FIX) : null;
      if (writes() && run == null) {
        target.updateHold(Collections.emptySet(), Collections.emptySet());
      }
      warnings.addAll(target.notices());
      return Outcome.of(
          target,
          Checks.run(run == null ? snapshot : plan.draft().after(), settings),
          plan,
          run,
          warnings);
    }
  }
}
