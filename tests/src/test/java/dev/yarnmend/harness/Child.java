package dev.yarnmend.harness;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A child process whose output goes to files. Closing it ends it with its descendants, and so does
 * the JVM's exit.
 */
public final class Child implements AutoCloseable {
  private static final Set<Child> LIVE = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Child::closeAll));
  }

  private final Process process;
  private final Path out;
  private final Path err;
  private final Set<ProcessHandle> orphans = ConcurrentHashMap.newKeySet();
  private Result last;

  private Child(ProcessBuilder builder) throws IOException {
    out = Files.createTempFile("yarnmend-test", ".out");
    err = Files.createTempFile("yarnmend-test", ".err");
    process =
        builder
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .redirectInput(new File("/dev/null"))
            .start();
    LIVE.add(this);
  }

  /** Starts a command with only PATH, JAVA_HOME and the given variables in its environment. */
  public static Child start(Map<String, String> environment, List<?> command) {
    ProcessBuilder builder = new ProcessBuilder(command.stream().map(String::valueOf).toList());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    return start(builder);
  }

  public static Child start(ProcessBuilder builder) {
    try {
      return new Child(builder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Result run(Map<String, String> environment, Object... command) {
    return start(environment, List.of(command)).finish();
  }

  /** Runs the built helper through its launcher. */
  public static Result yarnmend(Object... arguments) {
    return start(
            Map.of(), Stream.concat(Stream.of(Project.LAUNCHER), Stream.of(arguments)).toList())
        .finish();
  }

  public static void closeAll() {
    LIVE.forEach(Child::close);
  }

  /** Fails with its log if it has exited. */
  public void requireAlive() {
    if (!process.isAlive()) {
      throw new IllegalStateException("the process exited:\n" + output().err());
    }
  }

  public Process process() {
    return process;
  }

  /** What it has printed so far; the status is -1 while it runs. */
  public synchronized Result output() {
    return last != null
        ? last
        : new Result(
            process.isAlive() ? -1 : process.exitValue(), Folders.read(out), Folders.read(err));
  }

  /** Waits for its end. */
  public Result finish() {
    try (this) {
      if (!process.waitFor(15, TimeUnit.MINUTES)) {
        throw new IllegalStateException("gave up waiting for " + output());
      }
      return output();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /**
   * Kills it but leaves its descendants running until {@link #close}, as a NodeManager's containers
   * outlive it.
   */
  public void stop() {
    process.descendants().forEach(orphans::add);
    process.destroyForcibly().onExit().join();
  }

  @Override
  public synchronized void close() {
    if (LIVE.remove(this)) {
      stop();
      orphans.stream()
          .flatMap(orphan -> Stream.concat(orphan.descendants(), Stream.of(orphan)))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      last = output();
      out.toFile().delete();
      err.toFile().delete();
    }
  }
}
