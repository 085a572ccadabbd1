package dev.yarnmend.connector.yarn;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Program;
import dev.yarnmend.config.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cluster's {@code yarn} command. */
@Internal
public final class YarnCommand {
  private final Path program;

  private YarnCommand(Path program) {
    this.program = program;
  }

  /**
   * The one that the operator named, else that under HADOOP_YARN_HOME or HADOOP_HOME, else on the
   * PATH.
   */
  public static YarnCommand find(@Nullable String named, Map<String, String> environment) {
    if (named != null && named.contains("/")) {
      return new YarnCommand(Paths.get(named));
    }
    Stream<String> homes =
        Stream.of("HADOOP_YARN_HOME", "HADOOP_HOME")
            .map(environment::get)
            .filter(home -> named == null && home != null && !home.isEmpty())
            .map(home -> home + "/bin");
    String name = named == null ? "yarn" : named;
    // A relative folder on the PATH could lead to anybody's program.
    Stream<String> path =
        Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
            .filter(folder -> folder.startsWith("/"));
    return Stream.concat(homes, path)
        .map(folder -> Paths.get(folder, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(YarnCommand::new)
        .orElseThrow(
            () -> new Refusal("there is no " + name + " command under HADOOP_HOME or on the PATH"));
  }

  public Path program() {
    return program;
  }

  /** Refuses if it cannot be started, or outlasts the limit. */
  public Program run(List<String> arguments, Map<String, String> environment, Duration limit) {
    List<String> words = new ArrayList<>(arguments);
    words.add(0, program.toString());
    try {
      return Program.run(words, environment, limit);
    } catch (IOException e) {
      throw Refusal.of("run " + program, e);
    }
  }
}
