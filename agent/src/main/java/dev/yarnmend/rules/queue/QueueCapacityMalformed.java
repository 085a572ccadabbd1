package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class QueueCapacityMalformed extends RepairingRule {
  QueueCapacityMalformed() {
    super(
        "queue-capacity-malformed",
        QueueFault.Kind.MALFORMED_CAPACITY,
        "Write a percentage such as 50, a weight such as 1w (not as a maximum), or"
            + " [memory=4096,vcores=4]");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A queue's capacity or maximum capacity is not in a form that the scheduler reads.")
        .why(
            "The ResourceManager exits, often without naming the queue or the key. `50%`, `1W`, a"
                + " weight with a space after it and a space before `[` all fail. Queue Manager"
                + " writes `null` as a maximum when the mode is switched before a partition has"
                + " capacities.")
        .symptom(
            "NumberFormatException: For input string: \"null\"",
            "Acceptable values: [0, 10000]",
            "valid capacity should in range of [0, 100]",
            "has WEIGHT maximum capacity type")
        .fix(
            "Safe where the text can mean only one thing: stray characters go, and a `null` maximum"
                + " is removed, which gives the default of 100%. Otherwise manual.")
        .safeBecause(SAFE_BECAUSE)
        .source(SOURCE)
        .ticket("COMPX-5549")
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=100",
                "root.default.maximum-capacity=null"))
        .build();
  }
}
