package dev.yarnmend.rules.queue;

import static dev.yarnmend.cluster.ConfigFile.CAPACITY_SCHEDULER;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class SchedulerFileIgnored extends Rule {
  SchedulerFileIgnored() {
    super("scheduler-file-ignored", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (QueueTree.isInUse(view)
        && SchedulerStore.fileIsDead(view)
        && !view.layer(CAPACITY_SCHEDULER).keys().isEmpty()) {
      context
          .note(
              SchedulerStore.KEY,
              "the queues live in the "
                  + SchedulerStore.of(view)
                  + " store, so capacity-scheduler.xml may be out of date and edits to it do"
                  + " nothing")
          .manualFix("Add --resourcemanager URL to check and change the queues in the store");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The Capacity Scheduler keeps its queues in a mutable store, so"
                + " `capacity-scheduler.xml` is dead.")
        .why(
            "With the `zk`, `leveldb` or `fs` store, the file only seeds an empty store. Later"
                + " edits are ignored, even after a restart. yarnmend therefore neither judges nor"
                + " edits the file.")
        .symptom(
            "Scheduler configuration is mutable. refreshQueues is not allowed in this scenario.")
        .fix("Manual; nothing is wrong with the store itself.")
        .source("Seen on Hadoop 3.4.2.")
        .shownBy(
            Example.of(SchedulerStore.KEY, "zk")
                .with(QueueTree.key("root", "queues"), "default")
                .with(QueueTree.key("root.default", "capacity"), "100"));
  }
}
