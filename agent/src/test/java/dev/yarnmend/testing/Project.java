package dev.yarnmend.testing;

import java.nio.file.Path;

/** Where things are. Maven passes these in; the demo passes the root alone. */
public final class Project {
  public static final Path ROOT =
      Path.of(System.getProperty("yarnmend.root", "..")).toAbsolutePath().normalize();
  public static final Path LAUNCHER = ROOT.resolve("scripts/yarnmend");
  public static final String VERSION = System.getProperty("yarnmend.version", "");

  private Project() {}

  /** A built package, such as {@code yarnmend-%s.tar.gz}. */
  public static Path dist(String namePattern) {
    return ROOT.resolve("csd/target/dist").resolve(namePattern.formatted(VERSION));
  }
}
