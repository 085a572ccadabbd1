package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueuePropertyInvalid extends RepairingRule {
  QueuePropertyInvalid() {
    super(
        "queue-property-invalid",
        QueueFault.Kind.PROPERTY,
        "Correct the property, or remove it for its default");
  }

  @Override
  public Doc doc() {
    return Doc.of("One of the scheduler's limits is not a number, or contradicts another.")
        .why(
            "The scheduler reads them all at start: user limits and weights, application counts and"
                + " lifetimes, priorities, the share for ApplicationMasters, and a queue's largest"
                + " container, which must not be above the cluster's.")
        .symptom(
            "Queue maximum allocation cannot be larger than the cluster setting",
            "can't exceed maximum lifetime",
            "the number of concurrent active users in",
            "Only Leaf Queues can be reservable")
        .fix(
            "Safe for a whole number written with `.0`. Otherwise manual, as is `10.000`, which may"
                + " be ten thousand.")
        .safeBecause(SAFE_BECAUSE)
        .source(SOURCE)
        .example(
            queues(
                    "3.4.3",
                    "root.queues=default",
                    "root.default.capacity=100",
                    "root.default.maximum-allocation-mb=16384")
                .with("yarn.scheduler.maximum-allocation-mb", "8192"))
        .build();
  }
}
