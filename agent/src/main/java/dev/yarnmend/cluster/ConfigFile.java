package dev.yarnmend.cluster;

import java.util.EnumSet;
import java.util.Set;

/** One of Hadoop's configuration files, whatever holds its content. */
public enum ConfigFile {
  CORE_SITE("core-site.xml"),
  YARN_SITE("yarn-site.xml"),
  MAPRED_SITE("mapred-site.xml"),
  CAPACITY_SCHEDULER("capacity-scheduler.xml"),
  /** Not a file: a manager's own parameters, which Hadoop never sees. */
  MANAGER("manager"),
  HADOOP_ENV("hadoop-env.sh"),
  YARN_ENV("yarn-env.sh"),
  MAPRED_ENV("mapred-env.sh");

  private final String fileName;

  ConfigFile(String fileName) {
    this.fileName = fileName;
  }

  /** The files of Hadoop's own XML. Every other file has a format in {@link Formats}. */
  public static Set<ConfigFile> xmlFiles() {
    return EnumSet.range(CORE_SITE, CAPACITY_SCHEDULER);
  }

  /** Accepts {@code yarn-site} and {@code yarn-site.xml}. */
  public static ConfigFile parse(String name) {
    return Named.parse(ConfigFile.class, name.replaceFirst("\\.(xml|sh)$", ""), "file");
  }

  /** The file in which a key customarily stands. */
  public static ConfigFile homeOf(String key) {
    if (key.startsWith("yarn.scheduler.capacity.")) {
      return CAPACITY_SCHEDULER;
    }
    if (key.startsWith("mapreduce.")
        || key.startsWith("mapred.")
        || key.startsWith("yarn.app.mapreduce.")) {
      return MAPRED_SITE;
    }
    return key.startsWith("yarn.") ? YARN_SITE : CORE_SITE;
  }

  /** The name without its ending, which is also Ambari's configuration type. */
  public String stem() {
    return Named.of(this);
  }

  public String fileName() {
    return fileName;
  }

  /** The file of defaults that Hadoop loads beneath this one; only the site files have one. */
  String defaultFileName() {
    return stem().replace("-site", "") + "-default.xml";
  }

  @Override
  public String toString() {
    return fileName();
  }
}
