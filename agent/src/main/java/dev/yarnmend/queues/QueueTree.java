package dev.yarnmend.queues;

import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Version;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The static queues that a ResourceManager's configuration lists. */
public final class QueueTree {
  public static final String PREFIX = "yarn.scheduler.capacity.";
  public static final String FLEXIBLE = "auto-queue-creation-v2.enabled";

  /** How a queue's capacity is given. */
  public enum Mode {
    PERCENTAGE,
    WEIGHT,
    ABSOLUTE
  }

  private final View view;
  private final Map<String, List<String>> children = new LinkedHashMap<>();

  public QueueTree(View view) {
    this.view = view;
    Deque<String> pending = new ArrayDeque<>(Collections.singleton("root"));
    while (!pending.isEmpty()) {
      String path = pending.remove();
      List<String> paths =
          view.getList(key(path, "queues")).stream()
              .map(name -> path + "." + name)
              .distinct()
              .collect(Collectors.toList());
      children.put(path, paths);
      pending.addAll(paths);
    }
  }

  public static String key(String path, String property) {
    return PREFIX + path + "." + property;
  }

  /** Whether the ResourceManager runs the Capacity Scheduler. */
  public static boolean isInUse(View view) {
    return view.get("yarn.resourcemanager.scheduler.class", "CapacityScheduler")
        .trim()
        .endsWith("CapacityScheduler");
  }

  /** Whether this Hadoop has weights and flexible queue creation, which Cloudera backported. */
  public static boolean hasFlexibleQueues(Facts facts) {
    Distribution distribution = facts.distribution();
    Version release = distribution.version();
    return facts.hadoop().atLeast(3, 4)
        || (distribution.is(Distribution.Vendor.CDP)
            && (release == null || !release.hasMinor() || release.atLeast(7, 1, 6)));
  }

  /** The full paths, parents before children. */
  public Set<String> paths() {
    return Collections.unmodifiableSet(children.keySet());
  }

  public List<String> children(String path) {
    return children.getOrDefault(path, Collections.emptyList());
  }

  public Mode mode(String path) {
    String capacity = view.get(key(path, "capacity"), "").trim();
    return capacity.startsWith("[")
        ? Mode.ABSOLUTE
        : capacity.endsWith("w") ? Mode.WEIGHT : Mode.PERCENTAGE;
  }

  /** Whether the flag is on and in effect: the older kind of automatic creation beats it. */
  public boolean isFlexible(String path) {
    return view.getBoolean(key(path, FLEXIBLE), false) && !isManaged(path);
  }

  public boolean isManaged(String path) {
    return view.getBoolean(key(path, "auto-create-child-queue.enabled"), false);
  }

  /** Why submissions fail if this queue creates children flexibly; empty if they do not. */
  public Optional<String> flexibleCreationFault(String path) {
    if (path.equals("root.default") && children(path).isEmpty() && !placesEverySubmission()) {
      return Optional.of(
          "it makes root.default a parent, so every job that names no queue is rejected");
    }
    if (!view.getBoolean(PREFIX + "legacy-queue-mode.enabled", true)) {
      return Optional.empty();
    }
    for (String child : children(path)) {
      if (mode(child) != Mode.WEIGHT) {
        return Optional.of(
            "its child "
                + child
                + " has "
                + (mode(child) == Mode.ABSOLUTE ? "an absolute" : "a percentage")
                + " capacity, so a job for a new queue is rejected with 'unknown queue'");
      }
    }
    if (mode(path) == Mode.ABSOLUTE && !path.equals("root")) {
      return Optional.of(
          "its own capacity is absolute, so the first job creates a weighted child, fails, and"
              + " blocks every refresh");
    }
    return Optional.empty();
  }

  /** Whether a placement rule sends all users into a child of root.default or elsewhere. */
  private boolean placesEverySubmission() {
    if (view.get(PREFIX + "mapping-rule-format", "legacy").equals("json")) {
      return view.get(PREFIX + "mapping-rule-json", "")
          .matches("(?s).*\"parentQueue\"\\s*:\\s*\"root\\.default\".*");
    }
    return view.getList(PREFIX + "queue-mappings").stream()
        .anyMatch(rule -> rule.startsWith("u:%user:") && rule.contains("default.%"));
  }
}
