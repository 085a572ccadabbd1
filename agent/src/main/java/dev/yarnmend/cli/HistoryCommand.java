package dev.yarnmend.cli;

import dev.yarnmend.app.UndoService;
import dev.yarnmend.report.JournalReport;
import dev.yarnmend.target.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "List what was changed, and what can be undone.",
    footer = "%nExample:%n  yarnmend history /etc/hadoop/conf")
final class HistoryCommand extends Subcommand {
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    UndoService service = new UndoService(options.inspector(cli));
    try (Target target = options.openToRead(cli)) {
      JournalReport report = service.history(target);
      output.print(cli, () -> report.text, () -> report.json);
      return 0;
    }
  }
}
