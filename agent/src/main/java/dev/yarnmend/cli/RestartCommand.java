package dev.yarnmend.cli;

import dev.yarnmend.plan.Mender;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.restart.Mandate;
import dev.yarnmend.restart.Rollout;
import dev.yarnmend.target.Target;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Restart, refresh or redeploy the stale roles, one healthy step at a time.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend restart --ambari https://ambari:8443 --user ops --dry-run%n "
            + " yarnmend restart --cloudera https://cm:7183 --user ops --batch-size 20")
final class RestartCommand extends Subcommand {
  @Option(names = "--dry-run", description = "Print the steps, and take none.")
  boolean dryRun;

  @Option(
      names = "--all",
      description =
          "Also restart roles that the manager marks stale although the change is live without"
              + " that.")
  boolean all;

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    try (Target target = options.open(cli);
        Restarts restarts = new Restarts(cli, options)) {
      List<String> warnings = Mender.review(target, options.settings());
      Rollout rollout = restarts.rollout(target);
      Mandate mandate = Mandate.ofOperator(all);
      RolloutReport report = dryRun ? rollout.preview(mandate, null) : rollout.run(mandate);
      warnings.forEach(report::warn);
      return Restarts.report(cli, output, JsonReport.begin().put("target", target.id()), report, 0);
    }
  }
}
