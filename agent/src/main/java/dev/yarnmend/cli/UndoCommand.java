package dev.yarnmend.cli;

import dev.yarnmend.app.UndoService;
import dev.yarnmend.report.JournalReport;
import dev.yarnmend.target.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Take a fix back, keeping other people's later edits.",
    footer =
        "%nExamples:%n  yarnmend undo /etc/hadoop/conf%n  yarnmend undo /etc/hadoop/conf --run 3")
final class UndoCommand extends Subcommand {
  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "The run, as 'history' numbers it. Default: the latest that stands.")
  @Nullable Integer id;

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    UndoService service = new UndoService(options.inspector(cli));
    try (Target target = options.opener(cli).open()) {
      JournalReport report = service.undo(target, id);
      output.markChanged();
      output.print(cli, () -> report.text, () -> report.json);
      return 0;
    }
  }
}
