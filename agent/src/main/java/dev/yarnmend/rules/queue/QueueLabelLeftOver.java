package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.Startup;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class QueueLabelLeftOver extends TreeRule {
  QueueLabelLeftOver() {
    super("queue-label-left-over");
  }

  /** For each label that is gone or seems so, the faults that its properties cause. */
  private static final class DeletedLabels {
    final Map<String, List<QueueFault>> faults = new LinkedHashMap<>();
  }

  static Map<String, List<QueueFault>> labels(Context context, QueueTree tree) {
    Startup startup = startup(context, tree);
    return context.derived(DeletedLabels.class, () -> find(context.cluster().live(), tree, startup))
        .faults;
  }

  private static DeletedLabels find(@Nullable Live live, QueueTree tree, Startup startup) {
    DeletedLabels gone = new DeletedLabels();
    tree.labelKeys().keySet().forEach(label -> gone.faults.put(label, new ArrayList<>()));
    for (QueueFault fault : startup.faults()) {
      gone.faults.getOrDefault(fault.label(), new ArrayList<>()).add(fault);
    }
    if (live != null) {
      gone.faults.keySet().removeAll(live.partitions().keySet());
    } else if (!gone.faults.isEmpty()) {
      for (QueueNode queue : tree.queues()) {
        for (String property : Arrays.asList(QueueNode.LABELS, "default-node-label-expression")) {
          Lists.trimmed(queue.properties().getOrDefault(property, "")).forEach(gone.faults::remove);
        }
      }
      gone.faults
          .entrySet()
          .removeIf(label -> !looksDeleted(tree, label.getKey(), label.getValue()));
    }
    return gone;
  }

  /**
   * Queues inherit access to every label, so one that none names may still exist. It takes a fault
   * typical of a deletion as well, and no other cure.
   */
  private static boolean looksDeleted(QueueTree tree, String label, List<QueueFault> faults) {
    boolean onlyRoot =
        tree.labelKeys().getOrDefault(label, Collections.emptyList()).stream()
            .allMatch(key -> key.startsWith(tree.root().key(QueueNode.LABELS)));
    return faults.stream()
        .anyMatch(
            fault ->
                onlyRoot
                    || (fault.kind() == QueueFault.Kind.MIXED_MODES && fault.repairs().isEmpty()));
  }

  @Override
  void check(Context context, QueueTree tree) {
    boolean known = context.cluster().live() != null;
    Startup startup = startup(context, tree);
    labels(context, tree)
        .forEach(
            (label, faults) -> {
              List<String> keys = tree.labelKeys().getOrDefault(label, Collections.emptyList());
              String key = faults.isEmpty() ? keys.get(0) : faults.get(0).key();
              String left =
                  "the label '"
                      + label
                      + (known ? "' does not exist" : "' is named by no queue")
                      + ", but still has properties";
              Finding.Builder finding =
                  faults.isEmpty()
                      ? context.note(key, left + ", which can block a change of mode")
                      : StartupRule.stopping(
                          context,
                          key,
                          left + ": " + faults.get(0).message(),
                          faults.stream().anyMatch(startup::isCertain));
              finding
                  .subject(label)
                  .related(Lists.filter(keys, other -> !other.equals(key)))
                  .fix(
                      Fix.of(
                          known && faults.stream().anyMatch(startup::isCertain)
                              ? Safety.SAFE
                              : Safety.UNSAFE,
                          "Remove all the properties of '" + label + "'",
                          known
                              ? "they are needed if the label is to be added"
                              : "if the label exists after all, its queues lose their shares of it",
                          Lists.map(keys, context.view()::remove)));
            });
  }

  @Override
  public Doc doc() {
    return Doc.of("Queues still have capacities for a node label that was deleted.")
        .why(
            "The scheduler checks the capacities of every label in the file, whether it exists or"
                + " not. They stop the ResourceManager once the mode changes, and removing only"
                + " some of them breaks their sum.")
        .symptom("should use either percentage based capacity configuration or absolute resource")
        .fix(
            "All the label's properties are removed, root's too. Only a ResourceManager knows which"
                + " labels exist, so the fix is safe only where one has been asked and the"
                + " properties stop the scheduler. Without one, the rule goes by no queue naming"
                + " the label.")
        .safeBecause(
            "The ResourceManager says that no such label exists, and the scheduler "
                + "refuses the file while its properties are there.")
        .source("Cloudera's known issues; seen on Hadoop 3.3.6 and 3.4.2.")
        .ticket("COMPX-4992")
        .shownBy(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=[memory=8192,vcores=8]",
                "root.accessible-node-labels.gone.capacity=100",
                "root.default.accessible-node-labels.gone.capacity=100"));
  }
}
