package dev.yarnmend.cli;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Json;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.queues.QueueExport;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.QueueReport;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.target.FileSwap;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Save the queues and their rules to a file, for 'queues import'.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExample:%n  yarnmend queues export --resourcemanager http://rm.example.com:8088 --output"
            + " queues.json")
final class QueuesExport extends Subcommand {
  @Option(
      names = "--output",
      paramLabel = "FILE",
      required = true,
      description = "The file to write.")
  Path file = Paths.get("");

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    try (Target target = options.openToRead(cli)) {
      Snapshot snapshot = target.read();
      Cluster cluster = snapshot.cluster();
      QueueTree tree = QueueTree.of(cluster);
      QueueExport export = QueueExport.of(tree);
      FileSwap.writePrivate(file.toAbsolutePath(), export.toJson(cluster.facts()));
      List<String> warnings = new ArrayList<>(target.notices());
      Checks.warnOfUnmetSettings(snapshot, options.settings(), warnings::add);
      export
          .withheld()
          .forEach(key -> warnings.add(key + " is left out, since its value is secret"));
      output.print(
          cli,
          () ->
              QueueReport.warnings(warnings)
                  + "Wrote "
                  + Lists.count(tree.queues().size(), "queue")
                  + " to "
                  + Terminal.inert(file.toString())
                  + ".\n",
          () ->
              JsonReport.begin()
                  .put("file", file.toString())
                  .put("queues", tree.queues().size())
                  .set("warnings", Json.array(warnings)));
      return 0;
    }
  }
}
