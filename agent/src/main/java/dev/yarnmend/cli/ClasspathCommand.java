package dev.yarnmend.cli;

import dev.yarnmend.plan.Checks;
import dev.yarnmend.report.ClasspathReport;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.classpath.ClasspathRules;
import dev.yarnmend.rules.file.FileRules;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Show what a container on this host would get, entry by entry.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nRun it on a worker, with the NodeManager's environment:%n  yarnmend classpath"
            + " /etc/hadoop/conf")
final class ClasspathCommand extends Subcommand {
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    options.facts.onHost = true;
    try (Target target = options.openToRead(cli)) {
      Snapshot snapshot = Checks.withSettings(target.read(), options.settings(), cli::warn);
      List<Rule> rules = new ArrayList<>(FileRules.all());
      rules.addAll(ClasspathRules.all());
      Outcome outcome =
          Outcome.of(
              target,
              Checks.run(snapshot, rules, options.settings()),
              null,
              null,
              Collections.emptyList());
      ClasspathReport report = new ClasspathReport(outcome);
      output.print(cli, () -> report.text(cli.terminal()), report::json);
      return output.status(outcome.verdict());
    }
  }
}
