package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueCapacityUnsupported extends StartupRule {
  QueueCapacityUnsupported() {
    super(
        "queue-capacity-unsupported",
        QueueFault.Kind.UNSUPPORTED_CAPACITY,
        "Use percentages; 'queues convert --to percentage --hadoop 3.4.3' works them out");
  }

  @Override
  public Doc doc() {
    return Doc.of("A capacity is in a mode that the cluster's Hadoop does not have.")
        .why(
            "Absolute resources came with Hadoop 3.1; weights and vectors with 3.4, and weights"
                + " with CDP 7.1.6. An older ResourceManager takes them for malformed numbers and"
                + " exits.")
        .symptom("NumberFormatException: For input string: \"1w\"")
        .fix("Manual; `queues convert` rewrites the tree when told of a release that can read it.")
        .source(SOURCE)
        .example(queues("3.3.6", "root.queues=default", "root.default.capacity=1w"))
        .build();
  }
}
