package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueStateInvalid extends RepairingRule {
  QueueStateInvalid() {
    super(
        "queue-state-invalid",
        QueueFault.Kind.STATE,
        "Write RUNNING or STOPPED, and under a stopped parent only STOPPED or nothing");
  }

  @Override
  public Doc doc() {
    return Doc.of("A queue's state is unknown, or is RUNNING under a STOPPED parent.")
        .why(
            "The value is not trimmed, and DRAINING cannot be configured. A child without a state"
                + " takes its parent's.")
        .symptom(
            "No enum constant org.apache.hadoop.yarn.api.records.QueueState",
            "We can only use RUNNING or STOPPED",
            "cannot be STOPPED as the child queue")
        .fix("Safe for white space around the word; otherwise manual.")
        .safeBecause(SAFE_BECAUSE)
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=100",
                "root.default.state=ACTIVE"))
        .build();
  }
}
