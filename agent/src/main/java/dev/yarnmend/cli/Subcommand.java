package dev.yarnmend.cli;

import picocli.CommandLine.Option;

/** One of the commands. */
abstract class Subcommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Returns the exit status, or throws a {@link Refusal}. */
  abstract int run(Cli cli);
}
