package dev.yarnmend.cli;

import dev.yarnmend.plan.Checks;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Report what is wrong. Nothing is changed.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend check /etc/hadoop/conf --on-host%n  yarnmend check --ambari"
            + " https://ambari:8443 --user viewer --format json")
final class CheckCommand extends Subcommand {
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    try (Target target = options.openToRead(cli)) {
      Snapshot snapshot = target.read();
      Verdict verdict = Checks.run(snapshot, options.settings());
      return output.report(cli, Outcome.of(target.id(), verdict, null, null, target.notices()));
    }
  }
}
