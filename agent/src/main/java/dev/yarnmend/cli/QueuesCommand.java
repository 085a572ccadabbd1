package dev.yarnmend.cli;

import dev.yarnmend.config.Refusal;
import picocli.CommandLine.Command;

@Command(description = "Show, convert, export and import the Capacity Scheduler's queues.")
final class QueuesCommand extends Subcommand {
  @Override
  int run(Cli cli) {
    throw new Refusal("this build has no queue commands");
  }
}
