package dev.yarnmend.cli;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.SavedPlan;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.restart.FolderRefresh;
import dev.yarnmend.restart.Mandate;
import dev.yarnmend.restart.Rollout;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Apply the safe fixes, after verifying them.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend fix /etc/hadoop/conf --dry-run%n  yarnmend fix /etc/hadoop/conf"
            + " --save-plan change.json%n  yarnmend fix /etc/hadoop/conf --plan change.json")
final class FixCommand extends Subcommand {
  @Mixin PlanOptions planning;

  @Option(names = "--unsafe", description = "Apply the unsafe fixes too.")
  boolean unsafe;

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Apply a saved plan and nothing else, unless its values have changed since.")
  @Nullable Path planFile;

  @Option(
      names = "--restart",
      description =
          "Then make the fix live: as 'restart' does under a manager, and for a folder with 'yarn"
              + " rmadmin -refreshQueues'.")
  boolean restart;

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    if (planFile != null && planning.savePlan != null) {
      throw new Refusal("--plan and --save-plan exclude each other");
    }
    SavedPlan saved = planFile == null ? null : SavedPlan.read(planFile);
    Hints hints = options.facts.hints(cli.environment);
    Settings settings = options.settings();
    try (Target target = options.open(saved == null ? hints : saved.factsUnder(hints))) {
      Supplier<Outcome> fix =
          () ->
              planning.carryOut(
                  target,
                  settings,
                  snapshot ->
                      saved == null
                          ? Planner.forFix(snapshot, settings, unsafe)
                          : saved.against(target, snapshot, settings));
      if (!restart) {
        return output.report(cli, fix.get());
      }
      try (Restarts restarts = new Restarts(cli, options)) {
        return target.fleet().isPresent()
            ? fixAndRoll(cli, target, restarts, fix)
            : fixAndRefresh(cli, target, restarts, fix.get());
      }
    }
  }

  private int fixAndRoll(Cli cli, Target target, Restarts restarts, Supplier<Outcome> fix) {
    Mandate mandate = Mandate.ofOperator(false);
    Rollout earlier = restarts.rollout(target);
    if (earlier.isRollingBack()) {
      // Fixing now would apply again what has just failed.
      RolloutReport report =
          planning.writes() ? earlier.run(mandate) : earlier.preview(mandate, null);
      report.warn("no fix was attempted, since an earlier one was still being taken back");
      return Restarts.report(
          cli, output, JsonReport.begin().put("target", target.id()), report, Cli.FAILED);
    }
    if (planning.writes()) {
      target.fleet().ifPresent(Fleet::requireRestartRight);
      earlier.awaitEarlierCommand();
    }
    Outcome outcome = fix.get();
    Plan plan = Objects.requireNonNull(outcome.plan());
    return report(
        cli,
        outcome,
        () ->
            planning.writes()
                ? restarts.rollout(target).run(mandate)
                : restarts.rollout(target).preview(mandate, plan.isEmpty() ? null : plan));
  }

  private int fixAndRefresh(Cli cli, Target target, Restarts restarts, Outcome outcome) {
    return report(
        cli,
        outcome,
        () ->
            new FolderRefresh(target, options.settings(), cli.environment)
                .follow(
                    Objects.requireNonNull(outcome.plan()),
                    outcome.run(),
                    options.resourceManagers.isEmpty()
                        ? null
                        : restarts.pages(outcome.verdict().cluster())));
  }

  /** The fix is shown before the restart begins, except that JSON is one document, at the end. */
  private int report(Cli cli, Outcome outcome, Supplier<RolloutReport> restarting) {
    if (output.format != OutputOptions.Format.JSON) {
      output.report(cli, outcome);
    }
    return Restarts.report(
        cli, output, JsonReport.of(outcome), restarting.get(), output.status(outcome.verdict()));
  }
}
