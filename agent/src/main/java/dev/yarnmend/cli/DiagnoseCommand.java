package dev.yarnmend.cli;

import dev.yarnmend.config.Refusal;
import picocli.CommandLine.Command;

@Command(description = "Name the rules whose symptoms appear in a log.")
final class DiagnoseCommand extends Subcommand {
  @Override
  int run(Cli cli) {
    throw new Refusal("this build cannot diagnose logs");
  }
}
