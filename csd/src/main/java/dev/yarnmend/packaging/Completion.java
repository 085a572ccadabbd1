package dev.yarnmend.packaging;

import dev.yarnmend.cli.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.AutoComplete;

/** Writes the completion script for Bash and Zsh from the command line's own model. */
public final class Completion {
  private Completion() {}

  /** Takes the file to write. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    PrintWriter silent = new PrintWriter(Writer.nullWriter());
    Files.createDirectories(file.getParent());
    Files.writeString(
        file, AutoComplete.bash("yarnmend", new Cli(Map.of(), silent, silent).commandLine()));
  }
}
