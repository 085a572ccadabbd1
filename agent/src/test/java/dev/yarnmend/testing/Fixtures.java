package dev.yarnmend.testing;

import java.nio.file.Path;

/** The faulty configuration folders that the repository holds. */
public final class Fixtures {
  private static final Path RESOURCES = Project.ROOT.resolve("agent/src/test/resources");

  /** Faults that were run on real Hadoop, each with its cured form in {@code cured}. */
  public static final Path HADOOP_CASES = RESOURCES.resolve("hadoop-cases");

  /** Faults that people reported, rebuilt, with model-labelled expectations. */
  public static final Path REPORTS = RESOURCES.resolve("reports");

  private Fixtures() {}
}
