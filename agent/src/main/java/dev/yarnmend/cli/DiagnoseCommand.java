package dev.yarnmend.cli;

import dev.yarnmend.app.CheckService;
import dev.yarnmend.app.TargetOpener;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.report.Diagnosis;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.target.Target;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.zip.GZIPInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Name the rules whose symptoms appear in a log and, given a target, the finding that is the"
            + " cause.",
    footer =
        "%nExamples:%n  yarnmend diagnose /etc/hadoop/conf --log nodemanager.log%n  yarn logs"
            + " -applicationId ID | yarnmend diagnose --log -")
final class DiagnoseCommand extends Subcommand {
  @Option(
      names = "--log",
      required = true,
      paramLabel = "FILE",
      description = "A daemon's or an application's log, plain or gzipped; - reads standard input.")
  String log = "-";

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    Inspector inspector = options.inspector(cli);
    TargetOpener opener = options.opener(cli);
    Diagnosis diagnosis = read(inspector.rules().selectedBy(inspector.settings()));
    Outcome outcome = opener.namesTarget() ? check(opener, inspector, diagnosis.suspects()) : null;
    output.print(cli, () -> diagnosis.text(outcome, cli.terminal()), () -> diagnosis.json(outcome));
    if (outcome != null) {
      Severity least =
          output.failOn == OutputOptions.FailOn.ERROR ? Severity.ERROR : Severity.WARNING;
      boolean caused =
          diagnosis.causes(outcome).stream()
              .anyMatch(cause -> cause.severity().compareTo(least) <= 0);
      return caused ? output.status(outcome.verdict()) : 0;
    }
    // A symptom without a target to confirm it counts as a warning.
    return diagnosis.suspects().isEmpty() || output.failOn != OutputOptions.FailOn.WARNING ? 0 : 1;
  }

  private Diagnosis read(List<Rule> rules) {
    String name = log.equals("-") ? "standard input" : log;
    try (InputStream in =
        new BufferedInputStream(
            log.equals("-") ? System.in : Files.newInputStream(Paths.get(log)))) {
      in.mark(2);
      boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      return Diagnosis.of(name, gzipped ? new GZIPInputStream(in, 1 << 16) : in, rules);
    } catch (IOException e) {
      throw Refusal.of("read " + name, e);
    }
  }

  private static Outcome check(TargetOpener opener, Inspector inspector, List<Rule> suspects) {
    try (Target target = opener.open()) {
      return new CheckService(inspector).check(target, suspects);
    }
  }
}
