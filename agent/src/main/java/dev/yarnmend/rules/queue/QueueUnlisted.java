package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Severity;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

final class QueueUnlisted extends TreeRule {
  private static final String SUFFIX = "." + QueueNode.CAPACITY;

  /** What may stand between a queue's path and {@code .capacity} without being a child. */
  private static final List<String> NO_QUEUES =
      Arrays.asList(QueueNode.LABELS, QueueNode.TEMPLATE, "auto-queue-creation-v2", "*");

  /** HDP 2 shipped this, to no effect. */
  private static final String STOCK = QueueTree.key("root.unfunded", QueueNode.CAPACITY);

  QueueUnlisted() {
    super("queue-unlisted");
  }

  @Override
  void check(Context context, QueueTree tree) {
    for (QueueNode queue : tree.queues()) {
      for (Map.Entry<String, String> property : queue.properties().entrySet()) {
        String name = property.getKey();
        if (name.endsWith(SUFFIX) && name.indexOf('.') == name.length() - SUFFIX.length()) {
          report(context, queue, name.substring(0, name.indexOf('.')), property.getValue());
        }
      }
    }
  }

  private static void report(Context context, QueueNode parent, String name, String capacity) {
    // Under a parent that creates queues, such properties wait for a dynamic child.
    if (!NO_QUEUES.contains(name)
        && !parent.isFlexible()
        && !parent.isManaged()
        && !parent.key(name + SUFFIX).equals(STOCK)) {
      context
          .report(
              capacity.trim().matches("0+(\\.0*)?") ? Severity.NOTE : Severity.WARNING,
              parent.key(name + SUFFIX),
              String.format(
                  "%s.%s has a capacity, but %s does not list it, so there is no such queue",
                  parent, name, parent))
          .relatedTo(parent.key("queues"))
          .manualFix("Add it to " + parent.key("queues") + ", or remove its properties");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A queue has a capacity, but its parent's `queues` does not name it.")
        .why(
            "The scheduler starts and ignores the queue's properties, and jobs sent there are"
                + " rejected. The name may be misspelt, or the queue half added or half removed.")
        .symptom("to unknown queue:")
        .fix("Manual: listing it changes its siblings' shares.")
        .source("Seen on Hadoop 3.4.0 to 3.5.0.")
        .shownBy(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=1w",
                "root.etl.capacity=1w"));
  }
}
