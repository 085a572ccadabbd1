package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueLabelInaccessible extends StartupRule {
  QueueLabelInaccessible() {
    super(
        "queue-label-inaccessible",
        QueueFault.Kind.LABEL_ACCESS,
        "Add the label to accessible-node-labels, the parent's too, or stop using it here");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A queue, its default label or its template uses a node label that it has no access"
                + " to.")
        .why(
            "A child's `accessible-node-labels` must lie within its parent's, and a leaf's default"
                + " label within its own.")
        .symptom(
            "Some labels of child queue is not a subset of parent queue",
            "Parent's accessible queue is not ANY(*)",
            "Invalid default label expression of",
            "on configured leaf template on parent queue")
        .fix("Manual: who may use a partition is policy.")
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=100",
                "root.default.accessible-node-labels=ssd",
                "root.default.default-node-label-expression=gpu"))
        .build();
  }
}
