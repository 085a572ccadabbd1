package dev.yarnmend.bench;

import dev.yarnmend.config.HadoopDefaults;
import dev.yarnmend.config.Version;
import dev.yarnmend.harness.Yarn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the benchmark reads. */
final class Inputs {
  private static final int TYPICAL_PROPERTIES = 150;
  private static final String ROOT = "yarn.scheduler.capacity.root.";

  private Inputs() {}

  /** A working cluster, filled up with spelt-out defaults as a manager renders them. */
  static Map<String, String> typical(Yarn yarn) {
    Map<String, String> properties = new LinkedHashMap<>(yarn.properties());
    properties.put(
        "yarn.application.classpath",
        "$HADOOP_CONF_DIR," + String.join(",", yarn.release().classpath()));
    new TreeMap<>(HadoopDefaults.of(Version.parse(yarn.release().version())).in("yarn-default.xml"))
        .forEach(
            (key, value) -> {
              if (properties.size() < TYPICAL_PROPERTIES
                  && key.matches("yarn\\.(node|resource)manager\\.[^.]*(\\.[^.]*)?")) {
                properties.putIfAbsent(key, value);
              }
            });
    return properties;
  }

  /** Two levels of weights, with 100 queues to a parent, itself included. */
  static Map<String, String> queues(int count) {
    Map<String, String> properties = new LinkedHashMap<>();
    List<String> parents = IntStream.range(0, count / 100).mapToObj(n -> "p" + n).toList();
    properties.put(ROOT + "queues", "default," + String.join(",", parents));
    properties.put(ROOT + "default.capacity", "1w");
    for (String parent : parents) {
      List<String> leaves = IntStream.range(0, 99).mapToObj(n -> parent + "q" + n).toList();
      properties.put(ROOT + parent + ".capacity", "1w");
      properties.put(ROOT + parent + ".queues", String.join(",", leaves));
      leaves.forEach(leaf -> properties.put(ROOT + parent + "." + leaf + ".capacity", "1w"));
    }
    return properties;
  }
}
