package dev.yarnmend.cli;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.queues.QueueSummary;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.Startup;
import dev.yarnmend.report.HtmlReport;
import dev.yarnmend.report.QueueReport;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "show",
    description = "Show the tree, with each queue's mode and effective minimum and maximum.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend queues show /etc/hadoop/conf --cluster-resource 102400,100%n "
            + " yarnmend queues show --resourcemanager http://rm.example.com:8088")
final class QueuesShow extends Subcommand {
  @Mixin QueuesSizeOptions size;
  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    try (Target target = options.openToRead(cli)) {
      List<String> warnings = new ArrayList<>();
      Snapshot snapshot = Checks.withSettings(target.read(), options.settings(), warnings::add);
      Cluster cluster = snapshot.cluster();
      QueueTree tree = QueueTree.of(cluster);
      QueueSummary summary = QueueSummary.of(tree, size.sizes(cluster));
      List<QueueFault> faults = Startup.of(tree, cluster.facts()).faults();
      warnings.addAll(target.notices());
      if (!faults.isEmpty()) {
        warnings.add(
            "the scheduler would not start, so these shares are a guess: "
                + faults.get(0).message()
                + "; 'yarnmend check' has every fault");
      }
      output.print(
          cli,
          () ->
              output.format == OutputOptions.Format.HTML
                  ? HtmlReport.queues(target.id(), cluster, summary, faults.isEmpty(), warnings)
                  : QueueReport.text(summary, cli.terminal()) + QueueReport.warnings(warnings),
          () -> QueueReport.json(cluster, summary, warnings));
      return faults.isEmpty() || output.failOn == OutputOptions.FailOn.NEVER ? 0 : 1;
    }
  }
}
