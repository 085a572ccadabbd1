package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Values;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The containers of a MapReduce job, sized as Hadoop sizes them. */
enum Container {
  MASTER(
      "application master",
      Keys.AM_MEMORY,
      "yarn.app.mapreduce.am.resource.cpu-vcores",
      "yarn.app.mapreduce.am.command-opts",
      "yarn.app.mapreduce.am.admin-command-opts"),
  MAP(
      "map task",
      "mapreduce.map.memory.mb",
      "mapreduce.map.cpu.vcores",
      "mapreduce.map.java.opts",
      "mapreduce.admin.map.child.java.opts"),
  REDUCE(
      "reduce task",
      "mapreduce.reduce.memory.mb",
      "mapreduce.reduce.cpu.vcores",
      "mapreduce.reduce.java.opts",
      "mapreduce.admin.reduce.child.java.opts");

  static final String SHARED_OPTIONS = "mapred.child.java.opts";
  static final long SMALLEST_HEAP = 2L * 1024 * 1024;

  final String label;
  final String memoryKey;
  final String coresKey;
  final String ownOptionsKey;
  private final String adminOptionsKey;

  Container(
      String label,
      String memoryKey,
      String coresKey,
      String ownOptionsKey,
      String adminOptionsKey) {
    this.label = label;
    this.memoryKey = memoryKey;
    this.coresKey = coresKey;
    this.ownOptionsKey = ownOptionsKey;
    this.adminOptionsKey = adminOptionsKey;
  }

  /** The key whose options come last on the command line. */
  String optionsKey(View view) {
    return this == MASTER || view.get(ownOptionsKey) != null ? ownOptionsKey : SHARED_OPTIONS;
  }

  String options(View view) {
    return view.get(adminOptionsKey, "") + " " + view.get(optionsKey(view), "");
  }

  /** The last {@code -Xmx}, as written, or null. */
  @Nullable String heapOption(View view) {
    return lastOption(view, "-Xmx");
  }

  @Nullable String lastOption(View view, String start) {
    String found = null;
    for (StringTokenizer words = new StringTokenizer(options(view)); words.hasMoreTokens(); ) {
      String word = words.nextToken();
      found = word.startsWith(start) ? word : found;
    }
    return found;
  }

  /** The heap that the options ask for, or null. */
  @Nullable Long askedHeapMb(View view) {
    String option = heapOption(view);
    Long bytes = option == null ? null : bytes(option);
    return bytes == null || bytes < SMALLEST_HEAP
        ? null
        : Long.valueOf((long) Math.ceil(bytes / (1024.0 * 1024)));
  }

  /** What an {@code -Xmx} option asks for; null where Java would not parse it. */
  static @Nullable Long bytes(String option) {
    int unit = "kmgt".indexOf(Character.toLowerCase(option.charAt(option.length() - 1)));
    Long number =
        Values.whole(option.substring("-Xmx".length(), option.length() - (unit < 0 ? 0 : 1)));
    return number == null ? null : Long.valueOf((long) (number * Math.pow(1024, unit + 1.0)));
  }

  /**
   * The heap, which Hadoop 3 derives from a task's container where no option gives it; null where
   * it is not known.
   */
  @Nullable Long heapMb(View view, Facts facts) {
    Long memory = memoryMb(view);
    boolean derived = heapOption(view) == null && facts.hadoop().major() >= 3 && this != MASTER;
    return derived && memory != null
        ? Long.valueOf((long) Math.ceil(memory * heapRatio(view)))
        : askedHeapMb(view);
  }

  /** The key that gives the size: a resource type's, where there is one, beats the usual one. */
  String sizeKey(View view) {
    String prefix =
        memoryKey.substring(0, memoryKey.lastIndexOf(this == MASTER ? ".resource." : ".memory."))
            + ".resource.";
    return view.isSet(prefix + "memory-mb")
        ? prefix + "memory-mb"
        : view.isSet(prefix + "memory") ? prefix + "memory" : memoryKey;
  }

  private static @Nullable Long withUnitMb(String value) {
    boolean gibibytes = value.endsWith("Gi");
    Long number =
        Values.whole(
            gibibytes || value.endsWith("Mi") ? value.substring(0, value.length() - 2) : value);
    return number == null ? null : Long.valueOf(number * (gibibytes ? 1024 : 1));
  }

  /** Whether the size is left to follow from the heap, as 0 and -1 ask. */
  boolean isSizedAutomatically(View view) {
    Long memory = Values.whole(view, memoryKey, -1);
    return memory != null && memory <= 0;
  }

  /** The memory that it asks YARN for, or null where that is not known. */
  @Nullable Long memoryMb(View view) {
    if (!sizeKey(view).equals(memoryKey)) {
      return withUnitMb(view.trimmed(sizeKey(view)));
    }
    if (!isSizedAutomatically(view)) {
      return Values.whole(view, memoryKey);
    }
    Long heap = askedHeapMb(view);
    return this == MASTER
        ? null
        : Long.valueOf(heap == null ? 1024 : (long) Math.ceil(heap / heapRatio(view) - 0.001));
  }

  private static double heapRatio(View view) {
    Double ratio = Values.decimal(view, "mapreduce.job.heap.memory-mb.ratio");
    return ratio == null || ratio <= 0 || ratio > 1 ? 0.8 : ratio;
  }
}
