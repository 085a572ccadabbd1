package dev.yarnmend.connector.ambari;

import dev.yarnmend.cluster.ConfigFile;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The configuration types that we read, and the services that own them. */
final class ConfigTypes {
  /** Our own service's settings. */
  static final String SETTINGS = "yarnmend-env";

  /** Their {@code content} is the script of the same name. */
  static final List<String> SCRIPTS =
      Collections.unmodifiableList(Arrays.asList("hadoop-env", "yarn-env", "mapred-env"));

  private ConfigTypes() {}

  /** Whether rules look at this type. */
  static boolean isChecked(String type) {
    return SCRIPTS.contains(type)
        || ConfigFile.xmlFiles().stream().anyMatch(file -> file.stem().equals(type));
  }

  /** Whether a change to this type reaches YARN's roles when they restart. */
  static boolean concernsYarn(String type) {
    return isChecked(type)
        || type.matches(
            "(yarn|mapred|hadoop|ssl|ranger-yarn)-.*|hdfs-site|container-executor|resource-types");
  }

  static String serviceOf(String type) {
    if (type.equals(SETTINGS)) {
      return "YARNMEND";
    }
    if (type.startsWith("mapred-")) {
      return "MAPREDUCE2";
    }
    return type.equals("core-site") || type.equals("hadoop-env") ? "HDFS" : "YARN";
  }
}
