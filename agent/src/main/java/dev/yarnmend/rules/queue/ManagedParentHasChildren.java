package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;

final class ManagedParentHasChildren extends TreeRule {
  ManagedParentHasChildren() {
    super("managed-parent-has-children");
  }

  @Override
  void check(Context context, QueueTree tree) {
    for (QueueNode queue : tree.queues()) {
      if (queue.isManaged() && !queue.children().isEmpty()) {
        context
            .warning(
                queue.key(QueueNode.MANAGED),
                queue
                    + " creates its leaves from a template but lists queues too, so every refresh"
                    + " fails")
            .relatedTo(queue.key("queues"))
            .manualFix("Give the dynamic leaves a parent of their own");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A queue with `auto-create-child-queue.enabled` also has static children.")
        .why(
            "The scheduler starts, but on a refresh takes every child of a managed parent for a"
                + " dynamic leaf and fails. Only flexible creation lets the two kinds stand side by"
                + " side.")
        .symptom(
            "cannot be cast to class"
                + " org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedLeafQueue")
        .fix("Manual: it changes the tree.")
        .source("Seen on Hadoop 3.4.3.")
        .shownBy(oneQueue("3.4.3", "root." + QueueNode.MANAGED + "=true"));
  }
}
