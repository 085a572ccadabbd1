package dev.yarnmend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.cli.Cli;
import dev.yarnmend.hook.HookMain;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;

/**
 * The entry point. The hook is told apart first, so that a daemon's start never pays for the
 * command line.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    PrintWriter err = writer(FileDescriptor.err);
    List<String> words = Arrays.asList(arguments);
    if (arguments.length > 0
        && arguments[0].equals("hook")
        && !words.contains("--help")
        && !words.contains("-h")) {
      new HookMain(System.getenv(), err).run(words.subList(1, arguments.length));
      Runtime.getRuntime().halt(0);
    }
    System.exit(new Cli(System.getenv(), writer(FileDescriptor.out), err).run(arguments));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }
}
