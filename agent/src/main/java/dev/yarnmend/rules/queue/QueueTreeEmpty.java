package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueTreeEmpty extends StartupRule {
  QueueTreeEmpty() {
    super(
        "queue-tree-empty",
        QueueFault.Kind.EMPTY_TREE,
        "List root's queues, such as 'default', and give them capacities");
  }

  @Override
  public Doc doc() {
    return Doc.of("`capacity-scheduler.xml` lists no queue under root.")
        .why("The scheduler has no built-in queue, so the ResourceManager exits.")
        .symptom("Queue configuration missing child queue names for root")
        .fix("Manual: the queues are the operator's to name.")
        .source(SOURCE)
        .example(queues("3.4.3", "maximum-applications=10000"))
        .build();
  }
}
