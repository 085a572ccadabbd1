package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Faults in the Capacity Scheduler's queues. */
public final class QueueRules {
  private QueueRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new AutoQueueCreationDiffers(),
        new AutoQueueCreationBreaksSubmissions(),
        new SchedulerFileIgnored());
  }

  /** The view's queues; empty, with the reason noted, where they cannot be judged. */
  static Optional<QueueTree> treeOf(Context context) {
    View view = context.view();
    if (!QueueTree.isInUse(view)) {
      return Optional.empty();
    }
    if (SchedulerStore.fileIsDead(view)) {
      context.notChecked(
          "the queues live in the " + SchedulerStore.of(view) + " store, not in the file");
      return Optional.empty();
    }
    return Optional.of(context.derived(QueueTree.class, () -> new QueueTree(view)));
  }
}
