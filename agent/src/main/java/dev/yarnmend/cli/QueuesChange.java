package dev.yarnmend.cli;

import dev.yarnmend.app.FixService;
import dev.yarnmend.app.QueueService;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.queues.Proposal;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that changes queues, through an ordinary plan. */
abstract class QueuesChange extends Subcommand {
  @Mixin PlanOptions planning;

  @Option(
      names = "--unsafe",
      description = "Make the change even where the target calls such edits unsafe.")
  boolean unsafe;

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  /** Its name in the journal. */
  abstract String name();

  abstract Proposal propose(Cli cli, Snapshot snapshot);

  Hints hints(Cli cli) {
    return options.opener(cli).hints();
  }

  @Override
  final int run(Cli cli) {
    FixService service = new FixService(options.inspector(cli));
    try (Target target = options.opener(cli).open(hints(cli))) {
      return output.report(
          cli,
          service.run(
              target,
              planning.request(
                  QueueService.change(name(), unsafe, snapshot -> propose(cli, snapshot)))));
    }
  }

  @Override
  Set<OutputOptions.Format> formats() {
    return EnumSet.allOf(OutputOptions.Format.class);
  }
}
