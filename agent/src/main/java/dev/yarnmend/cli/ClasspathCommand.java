package dev.yarnmend.cli;

import dev.yarnmend.app.CheckService;
import dev.yarnmend.report.ClasspathReport;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.target.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Show what a container on this host would get, entry by entry.",
    footer =
        "%nRun it on a worker, with the NodeManager's environment:%n  yarnmend classpath"
            + " /etc/hadoop/conf")
final class ClasspathCommand extends Subcommand {
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    options.facts.onHost = true;
    CheckService service = new CheckService(options.inspector(cli));
    try (Target target = options.openToRead(cli)) {
      Outcome outcome = service.checkClasspath(target, cli::tell);
      ClasspathReport report = new ClasspathReport(outcome);
      output.print(cli, () -> report.text(cli.terminal()), report::json);
      return output.status(outcome.verdict());
    }
  }
}
