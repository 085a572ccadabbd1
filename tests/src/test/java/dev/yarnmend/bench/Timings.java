package dev.yarnmend.bench;

import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The runs of one command, each a whole cold process under GNU time. */
final class Timings {
  private final List<Double> seconds = new ArrayList<>();
  private final List<Double> mebibytes = new ArrayList<>();
  private final Path dir;
  private final List<String> command;
  private Runnable before = () -> {};
  private String expected = "";

  Timings(Path dir, Object... command) {
    this.dir = dir;
    this.command =
        Stream.of(command)
            .flatMap(word -> word instanceof List<?> words ? words.stream() : Stream.of(word))
            .map(String::valueOf)
            .toList();
  }

  /** Untimed work before each run. */
  Timings preparedBy(Runnable preparation) {
    before = preparation;
    return this;
  }

  /** Text in the output that shows that the run did its work. */
  Timings printing(String text) {
    expected = text;
    return this;
  }

  /**
   * Runs the commands in turn, so that a busy moment falls on all alike. A first round warms the
   * page cache.
   */
  static void interleave(int rounds, Timings... all) throws IOException, InterruptedException {
    for (int round = 0; round <= rounds; round++) {
      for (Timings timings : all) {
        timings.run(round > 0);
      }
    }
  }

  void run(boolean counted) throws IOException, InterruptedException {
    before.run();
    Path usage = dir.resolve("usage");
    Path output = dir.resolve("output");
    List<String> line =
        new ArrayList<>(List.of("/usr/bin/time", "-q", "-f", "%M", "-o", usage.toString()));
    line.addAll(command);
    long start = System.nanoTime();
    int status =
        new ProcessBuilder(line)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start()
            .waitFor();
    long end = System.nanoTime();
    if (status > 1 || !Folders.read(output).contains(expected)) {
      throw new IllegalStateException(command + " did not do its work:\n" + Folders.read(output));
    }
    if (counted) {
      seconds.add((end - start) / 1e9);
      mebibytes.add(Double.parseDouble(Folders.read(usage).trim()) / 1024);
    }
  }

  double seconds() {
    return median(seconds);
  }

  double mebibytes() {
    return median(mebibytes);
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f s, %.0f MiB", seconds(), mebibytes());
  }
}
