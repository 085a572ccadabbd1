package dev.yarnmend.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the repository does not hold. A test that asks for something absent is skipped, with the
 * reason.
 */
public final class Outside {
  private Outside() {}

  /** A file of the reference material beside the checkout. */
  public static Path shared(String name) {
    Optional<Path> path = ifShared(name);
    assumeTrue(path.isPresent(), "../shared/" + name + " is absent");
    return path.orElseThrow();
  }

  /** The same, for a further check within a test that runs without it. */
  public static Optional<Path> ifShared(String name) {
    return Optional.of(Project.ROOT.resolveSibling("shared").resolve(name)).filter(Files::exists);
  }

  /**
   * A tool that an environment variable names: JAVA8_HOME, JAVA25_HOME or PYTHON2. {@code .ci/run}
   * sets them.
   */
  public static Path tool(String variable) {
    String path = System.getenv(variable);
    assumeTrue(path != null && !path.isEmpty(), variable + " is not set");
    return Path.of(path);
  }
}
