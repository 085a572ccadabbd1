package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.RunText;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.target.Target;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "List what was changed, and what can be undone.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = "%nExample:%n  yarnmend history /etc/hadoop/conf")
final class HistoryCommand extends Subcommand {
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    try (Target target = options.openToRead(cli)) {
      Journal journal = Journal.of(target, options.settings());
      List<String> warnings = new Mender(target, journal).review();
      List<Run> runs = journal.runs();
      output.print(
          cli,
          () -> text(journal, runs, warnings),
          () -> {
            ObjectNode json =
                JsonReport.begin()
                    .put("target", target.id())
                    .put("journal", journal.folder().toString());
            ArrayNode array = json.putArray("runs");
            runs.forEach(run -> array.add(run.toJson()));
            json.set("held", Json.array(journal.held()));
            return json.set("warnings", Json.array(warnings));
          });
      return 0;
    }
  }

  private static String text(Journal journal, List<Run> runs, List<String> warnings) {
    StringBuilder text =
        new StringBuilder("journal: " + Terminal.inert(journal.folder().toString()) + "\n");
    runs.forEach(run -> text.append(RunText.of(run)));
    warnings.forEach(
        warning -> text.append("warning: ").append(Terminal.inert(warning)).append('\n'));
    if (!journal.held().isEmpty()) {
      text.append("on hold for the hook: ").append(String.join(", ", journal.held())).append('\n');
    }
    return text.append(
            runs.stream().anyMatch(Run::canBeUndone)
                ? "'yarnmend undo --run ID' takes a run back.\n"
                : "There is nothing to undo.\n")
        .toString();
  }
}
