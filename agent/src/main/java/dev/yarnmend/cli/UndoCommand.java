package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.RunText;
import dev.yarnmend.report.Steps;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.target.Target;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Take a fix back, keeping other people's later edits.",
    abbreviateSynopsis = true,
    sortOptions = false,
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
    try (Target target = options.open(cli);
        Target.Lock lock = target.lock()) {
      Journal journal = Journal.of(target, options.settings());
      Mender mender = new Mender(target, journal);
      Run undo = mender.undo(mender.undoable(id));
      output.markChanged();
      List<String> notices = mender.notices();
      notices.addAll(target.notices());
      String steps = Steps.of(undo.needs(), undo.edits());
      ObjectNode json =
          JsonReport.begin().put("target", target.id()).put("journal", journal.folder().toString());
      json.set("undo", undo.toJson());
      json.set("warnings", Json.array(notices));
      output.print(
          cli,
          () ->
              "journal: "
                  + Terminal.inert(journal.folder().toString())
                  + "\n"
                  + RunText.of(undo)
                  + notices.stream()
                      .map(notice -> RunText.notice(notice) + "\n")
                      .collect(Collectors.joining())
                  + "Undid run "
                  + undo.undoes()
                  + ". The hook leaves its rules alone until a fix applies them again."
                  + (steps.isEmpty() ? "" : " If the fix was live, " + steps + ".")
                  + "\n",
          () -> json);
      return 0;
    }
  }
}
