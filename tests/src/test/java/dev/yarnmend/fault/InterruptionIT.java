package dev.yarnmend.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills the built helper, or fills its disk, at one system call after the other, through strace.
 * {@code -Dfaults.all} widens that to more commands and calls.
 */
class InterruptionIT {
  private static final boolean ALL = System.getProperty("faults.all") != null;

  @TempDir Path dir;
  private Path conf;
  private Path state;

  @BeforeAll
  static void requireStrace() {
    assumeTrue(
        Child.run(Map.of(), "sh", "-c", "strace -o /dev/null true").status() == 0,
        "strace is absent, or may not trace here");
  }

  static Stream<Arguments> faults() {
    if (!ALL) {
      return Stream.of(
          Arguments.of("fix", "rename", "signal=KILL"),
          Arguments.of("fix", "fsync", "signal=KILL"),
          Arguments.of("undo", "rename", "signal=KILL"),
          Arguments.of("fix", "fsync", "error=ENOSPC"));
    }
    return Stream.of("fix", "undo", "hook")
        .flatMap(
            command ->
                Stream.concat(
                    Stream.of("rename", "fsync", "unlink", "write", "fchown", "fchmod", "fcntl")
                        .map(call -> Arguments.of(command, call, "signal=KILL")),
                    Stream.of("rename", "fsync")
                        .map(call -> Arguments.of(command, call, "error=ENOSPC"))));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void eachFileIsOldOrNewAndTheNextRunFinishesOrUndoes(String command, String call, String fault)
      throws IOException {
    Map<String, String> broken = freshFolder();
    Result.yarnmend(words("fix").toArray());
    Map<String, String> fixed = Folders.content(conf);
    int step = 0;
    while (true) {
      freshFolder();
      if (command.equals("undo")) {
        Result.yarnmend(words("fix").toArray());
      }
      Result result = interrupt(command, call, fault + ":when=" + (step + 1));
      if (result == null) {
        break;
      }
      step++;
      String where = command + " at " + call + " " + step + ": " + result;
      assertThat(result.err()).as(where).doesNotContain("Exception", "internal error");
      Map<String, String> left = configuration();
      fixed.forEach(
          (name, content) ->
              assertThat(left.get(name))
                  .as("%s after %s", name, where)
                  .isIn(content, broken.get(name)));
      if (fault.startsWith("error") && !command.equals("hook")) {
        assertThat(result.err()).as(where).contains("No space left on device");
      }
      if (!left.equals(broken) && !left.equals(fixed)) {
        assertThat(Result.yarnmend(words("history").toArray()).out())
            .as(where)
            .contains("was cut short");
      }
      if (step % 2 == 0 && !command.equals("undo")) {
        assertThat(Result.yarnmend(words("fix").toArray()).status()).as(where).isZero();
        assertThat(Folders.content(conf)).as(where).isEqualTo(fixed);
        assertThat(Result.yarnmend(words("history").toArray()).out())
            .as(where)
            .doesNotContain("cut short");
      }
      while (Result.yarnmend(words("undo").toArray()).status() == 0) {
        assertThat(conf.resolve("yarn-site.xml")).exists();
      }
      assertThat(Folders.content(conf)).as(where).isEqualTo(broken);
    }
    System.out.printf("%s, %s at %s: %d faults%n", command, fault, call, step);
    assertThat(step).as("faults that were injected").isGreaterThan(call.equals("unlink") ? 0 : 1);
  }

  /** Null once the command makes fewer such calls. */
  private Result interrupt(String command, String call, String injection) {
    Path trace = dir.resolve("trace");
    List<Object> line =
        new ArrayList<>(
            List.of(
                "strace",
                "-f",
                "-qq",
                "-o",
                trace,
                "-e",
                "trace=" + call,
                "-e",
                "inject=" + call + ":" + injection,
                Project.LAUNCHER));
    line.addAll(words(command));
    Result result = Child.run(Map.of(), line.toArray());
    return Folders.read(trace).contains("killed by SIGKILL")
            || Folders.read(trace).contains("(INJECTED)")
        ? result
        : null;
  }

  private List<Object> words(String command) {
    return List.of(
        command,
        conf,
        "--state-dir",
        state,
        "--hadoop",
        "3.4.3",
        "--rule",
        "whitelist-entry-padded,property-differs",
        "--set",
        "core-site:a.b=c",
        "--set",
        "mapred-site:d.e=f");
  }

  /** Two files to edit, and one to create; in the wide run, a folder for each role. */
  private Map<String, String> freshFolder() throws IOException {
    Path round = Files.createTempDirectory(dir, "round");
    state = round.resolve("state");
    Example broken = Example.of("yarn.nodemanager.env-whitelist", "A, B").with("a.b", "old");
    conf = Folders.write(round.resolve("conf"), broken);
    if (ALL) {
      Stream.of("client", "resourcemanager", "historyserver")
          .forEach(role -> Folders.write(conf.resolve(role), broken));
    }
    return Folders.content(conf);
  }

  /** The files that Hadoop would load. */
  private Map<String, String> configuration() {
    Map<String, String> files = Folders.content(conf);
    files.keySet().removeIf(name -> name.contains(".yarnmend"));
    return files;
  }
}
