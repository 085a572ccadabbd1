package dev.yarnmend.testing;

import dev.yarnmend.cli.Cli;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The command line's model. */
public final class Commands {
  private Commands() {}

  public static CommandLine line() {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return new Cli(Map.of(), nowhere, nowhere).commandLine();
  }

  /** Every command that can be run, by its words after {@code yarnmend}. */
  public static Map<String, CommandSpec> all() {
    Map<String, CommandSpec> commands = new LinkedHashMap<>();
    line()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              if (command.getSubcommands().isEmpty()) {
                commands.put(name, command.getCommandSpec());
              }
              command
                  .getSubcommands()
                  .forEach((inner, sub) -> commands.put(name + " " + inner, sub.getCommandSpec()));
            });
    return commands;
  }
}
