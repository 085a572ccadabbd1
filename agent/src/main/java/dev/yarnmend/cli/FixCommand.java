package dev.yarnmend.cli;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.SavedPlan;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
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
      return output.report(
          cli,
          planning.carryOut(
              target,
              settings,
              snapshot ->
                  saved == null
                      ? Planner.forFix(snapshot, settings, unsafe)
                      : saved.against(target, snapshot, settings)));
    }
  }
}
