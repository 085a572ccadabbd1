package dev.yarnmend.cluster;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A read-only look at the machine on which we run, standing in for a worker. */
public interface Host {
  /** What a path is. */
  enum Kind {
    ABSENT,
    FILE,
    FOLDER,
    /** We lack the right to look, though the daemon may not. */
    UNKNOWN
  }

  Kind kind(String path);

  /** The names in a folder, sorted; empty if it is not one. */
  List<String> list(String folder);

  /** The environment that the daemons would inherit, or empty where it is not yet theirs. */
  Optional<Map<String, String>> environment();

  /** The Hadoop installation that the environment names. */
  default @Nullable String hadoopHome() {
    Map<String, String> environment = environment().orElse(Collections.emptyMap());
    for (String name : Arrays.asList("HADOOP_COMMON_HOME", "HADOOP_HOME", "HADOOP_PREFIX")) {
      if (!environment.getOrDefault(name, "").isEmpty()) {
        return environment.get(name);
      }
    }
    return null;
  }
}
