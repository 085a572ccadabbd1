package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;

final class HeapAboveContainer extends Rule {
  HeapAboveContainer() {
    super("heap-above-container", Scope.clientOrDaemonCopy());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    for (Container container : Container.values()) {
      String key = container.optionsKey(view);
      Long heap = container.askedHeapMb(view);
      Long memory = container.memoryMb(view);
      boolean known =
          MemoryRules.knows(context, view, key)
              && MemoryRules.knows(context, view, container.memoryKey);
      if (known
          && heap != null
          && memory != null
          && !container.isSizedAutomatically(view)
          && heap > 0.95 * memory) {
        report(context, container, key, heap, memory);
      }
    }
  }

  /** A smaller request is raised to the minimum allocation. */
  private static boolean outgrowsMinimum(long heap, View server) {
    Long minimum = Values.whole(server, Keys.MINIMUM_MB);
    return minimum == null || heap > 0.95 * minimum;
  }

  private static void report(
      Context context, Container container, String key, long heap, long memory) {
    View view = context.view();
    if (!context.any(Role.RESOURCEMANAGER, server -> outgrowsMinimum(heap, server))) {
      return;
    }
    boolean enforced =
        context.any(
            Role.NODEMANAGER, node -> node.getBoolean("yarn.nodemanager.pmem-check-enabled", true));
    String option = String.valueOf(container.heapOption(view));
    String raw = view.written(key);
    long lower = memory * 4 / 5;
    int at = raw.lastIndexOf(option);
    // The shared options serve the other kind of task too, and -Xms may not exceed -Xmx.
    Fix fix =
        at < 0 || lower < 32 || container.lastOption(view, "-Xms") != null
            ? Fix.manual(
                "Keep -Xmx and -Xms within " + lower + " MB, or raise " + container.memoryKey)
            : Fix.unsafe(
                "Lower the heap to " + lower + " MB",
                "jobs that need the larger heap will fail",
                view.set(
                    container.ownOptionsKey,
                    raw.substring(0, at)
                        + "-Xmx"
                        + lower
                        + "m"
                        + raw.substring(at + option.length())));
    context
        .report(
            enforced ? Severity.WARNING : Severity.NOTE,
            key,
            String.format(
                "the %s's %s MB heap can outgrow its %s MB container, %s",
                container.label,
                heap,
                memory,
                enforced
                    ? "and YARN will kill it"
                    : "and take memory that YARN has given to others"))
        .subjectAt(option, at)
        .relatedTo(container.memoryKey)
        .fix(fix);
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The heap of a MapReduce task or application master takes more than 95% of its"
                + " container.")
        .why(
            "A JVM needs memory beside its heap, and the NodeManager kills a container that uses"
                + " more than it was given. Small jobs pass, so the fault shows late. It is a note"
                + " where the physical memory check is off.")
        .symptom("is running beyond physical memory limits", "beyond the 'PHYSICAL' memory limit")
        .fix(
            "Unsafe: the heap becomes 80% of the container, which some job may find too small."
                + " Raising the container is the other way out.")
        .source("Public reports.")
        .shownBy(
            Example.of("mapreduce.map.memory.mb", "2048")
                .with("mapreduce.map.java.opts", "-Xmx4096m"));
  }
}
