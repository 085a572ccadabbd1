package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueCapacitiesNot100 extends StartupRule {
  QueueCapacitiesNot100() {
    super(
        "queue-capacities-not-100",
        QueueFault.Kind.SUM,
        "Choose percentages that total 100, under a parent that has a capacity there");
  }

  @Override
  public Doc doc() {
    return Doc.of("The percentages of a queue's children do not total 100.")
        .why(
            "They must, within 0.05 and on each label: three times 33.33 passes, and three times"
                + " 33.3 does not. Under a parent without capacity they must total 0. A refresh is"
                + " refused and the old queues run on, so the fault may show only at the next"
                + " start.")
        .symptom("Illegal capacity sum of", "for children of queue")
        .fix("Manual: yarnmend never chooses shares.")
        .source(SOURCE)
        .example(
            queues(
                "3.3.6",
                "root.queues=default,etl",
                "root.default.capacity=70",
                "root.etl.capacity=40"))
        .build();
  }
}
