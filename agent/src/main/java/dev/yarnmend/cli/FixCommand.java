package dev.yarnmend.cli;

import dev.yarnmend.app.FixRequest;
import dev.yarnmend.app.FixService;
import dev.yarnmend.app.RestartService;
import dev.yarnmend.app.TargetOpener;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.plan.SavedPlan;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.restart.RolloutResult;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Apply the safe fixes, after verifying them.",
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

  private @Nullable Outcome fixed;

  @Override
  int run(Cli cli) {
    if (planFile != null && planning.savePlan != null) {
      throw new Refusal("--plan and --save-plan exclude each other");
    }
    SavedPlan saved = planFile == null ? null : SavedPlan.read(planFile);
    TargetOpener opener = options.opener(cli);
    Inspector inspector = options.inspector(cli);
    try (Target target =
        opener.open(saved == null ? opener.hints() : saved.factsUnder(opener.hints()))) {
      FixRequest request =
          planning.request(
              saved == null ? FixService.findings(unsafe) : FixService.saved(saved, target));
      if (!restart) {
        return output.report(cli, new FixService(inspector).run(target, request));
      }
      try (RestartService service =
          new RestartService(inspector, opener, cli.environment, cli.progress(step -> {}))) {
        RolloutResult result =
            service.fixAndRestart(target, request, outcome -> showFix(cli, outcome));
        return fixed == null
            ? output.report(cli, JsonReport.begin().put("target", target.id()), result, Cli.FAILED)
            : output.report(cli, JsonReport.of(fixed), result, output.status(fixed.verdict()));
      }
    }
  }

  /** The fix is shown before the restart begins, except that JSON is one document, at the end. */
  private void showFix(Cli cli, Outcome outcome) {
    fixed = outcome;
    if (output.format != OutputOptions.Format.JSON) {
      output.report(cli, outcome);
    }
  }

  @Override
  Set<OutputOptions.Format> formats() {
    return EnumSet.allOf(OutputOptions.Format.class);
  }
}
