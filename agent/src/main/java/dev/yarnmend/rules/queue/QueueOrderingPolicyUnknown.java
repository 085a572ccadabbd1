package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueOrderingPolicyUnknown extends RepairingRule {
  QueueOrderingPolicyUnknown() {
    super(
        "queue-ordering-policy-unknown",
        QueueFault.Kind.ORDERING_POLICY,
        "Name one of those policies, or remove the property");
  }

  @Override
  public Doc doc() {
    return Doc.of("A queue's `ordering-policy` is not one that its kind of queue has.")
        .why(
            "Anything unknown is taken for a class name, `Fair` included. Leaves order applications"
                + " (`fifo`, `fair`) and parents order queues (`utilization`,"
                + " `priority-utilization`); a queue that creates children is a parent. A name with"
                + " a dot is trusted to be a class.")
        .symptom(
            "Unable to construct ordering policy for",
            "Unable to construct queue ordering policy",
            "ClassNotFoundException: Fair")
        .fix(
            "Safe for the wrong case. Removing a leaf's policy from a parent is unsafe, since its"
                + " leaves then keep their own.")
        .safeBecause(SAFE_BECAUSE)
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=100",
                "root.default.ordering-policy=Fair"))
        .build();
  }
}
