package dev.yarnmend.cli;

import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.Option;

/** One of the commands. It parses its flags, calls a service, and prints the result. */
abstract class Subcommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      description = "Log requests, files, skipped rules and a rollout's transitions to stderr.")
  boolean verbose;

  /** What its {@code --format} takes. */
  Set<OutputOptions.Format> formats() {
    return EnumSet.of(OutputOptions.Format.TEXT, OutputOptions.Format.JSON);
  }

  /** Returns the exit status, or throws a {@link Refusal}. */
  abstract int run(Cli cli);
}
