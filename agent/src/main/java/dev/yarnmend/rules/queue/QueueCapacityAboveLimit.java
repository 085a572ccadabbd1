package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueCapacityAboveLimit extends StartupRule {
  QueueCapacityAboveLimit() {
    super(
        "queue-capacity-above-limit",
        QueueFault.Kind.ABOVE_LIMIT,
        "Lower the one or raise the other");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A queue's capacity is above its maximum, or children ask for more than their parent"
                + " has.")
        .why(
            "The scheduler refuses an absolute minimum above its maximum, an absolute maximum above"
                + " the parent's, and absolute children that outgrow their parent. Before Hadoop"
                + " 3.4 it also refuses a percentage above its maximum.")
        .symptom(
            "is greater than its max value",
            "is greater than parents max value",
            "is less than to its children",
            "Illegal queue capacity setting")
        .fix("Manual: either side could give way.")
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=[memory=8192,vcores=8]",
                "root.default.maximum-capacity=[memory=4096,vcores=4]"))
        .build();
  }
}
