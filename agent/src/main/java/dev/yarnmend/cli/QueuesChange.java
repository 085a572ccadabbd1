package dev.yarnmend.cli;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.QueuePlans;
import dev.yarnmend.queues.Proposal;
import dev.yarnmend.queues.SchedulerVersion;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.List;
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
    return options.facts.hints(cli.environment);
  }

  @Override
  final int run(Cli cli) {
    List<String> notes = new ArrayList<>();
    try (Target target = options.open(hints(cli))) {
      Outcome outcome =
          planning.carryOut(
              target,
              options.settings(),
              snapshot -> {
                Proposal proposal = propose(cli, snapshot);
                Plan plan = QueuePlans.of(snapshot, options.settings(), proposal, name(), unsafe);
                notes.addAll(proposal.notes());
                Checks.warnOfUnmetSettings(snapshot, options.settings(), notes::add);
                return plan;
              });
      notes.addAll(outcome.warnings());
      return output.report(
          cli, Outcome.of(target, outcome.verdict(), outcome.plan(), outcome.run(), notes));
    }
  }

  /** Refuses unless the cluster's scheduler is known to have what came with this Apache release. */
  static void require(Facts facts, int major, int minor, String feature) {
    if (!SchedulerVersion.of(facts).atLeast(major, minor)) {
      throw new Refusal(
          "Hadoop "
              + facts.hadoop()
              + (facts.hadoopAssumed() ? ", which is assumed without --hadoop," : "")
              + " has no "
              + feature
              + "; they came with "
              + major
              + "."
              + minor);
    }
  }
}
