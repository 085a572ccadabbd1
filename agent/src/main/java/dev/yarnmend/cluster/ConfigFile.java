package dev.yarnmend.cluster;

import java.util.EnumSet;
import java.util.Set;

/** One of Hadoop's configuration files, whatever holds its content. */
public enum ConfigFile {
  CORE_SITE,
  YARN_SITE,
  MAPRED_SITE,
  CAPACITY_SCHEDULER,
  /** Not a file: a manager's own parameters, which Hadoop never sees. */
  MANAGER;

  /** The four real files. */
  public static Set<ConfigFile> xmlFiles() {
    return EnumSet.range(CORE_SITE, CAPACITY_SCHEDULER);
  }

  /** Accepts {@code yarn-site} and {@code yarn-site.xml}. */
  public static ConfigFile parse(String name) {
    return Named.parse(ConfigFile.class, name.replaceFirst("\\.xml$", ""), "file");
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

  /** The name without {@code .xml}, which is also Ambari's configuration type. */
  public String stem() {
    return Named.of(this);
  }

  public String fileName() {
    return this == MANAGER ? stem() : stem() + ".xml";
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
