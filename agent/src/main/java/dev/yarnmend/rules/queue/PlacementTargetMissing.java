package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class PlacementTargetMissing extends StartupRule {
  PlacementTargetMissing() {
    super(
        "placement-target-missing",
        QueueFault.Kind.PLACEMENT_TARGET,
        "Name a leaf that exists, or a parent that creates its children");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A placement rule names a queue that neither exists nor can be created, or is not a"
                + " leaf.")
        .why(
            "The fixed part of every target is checked at start, so a mapping that outlives its"
                + " queue stops the ResourceManager.")
        .symptom(
            "mapping contains invalid or non-leaf queue",
            "Path root '",
            "but it is not a dynamic parent queue",
            "No eligible parent found on path")
        .fix("Manual: where people's jobs go is policy.")
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=100",
                "queue-mappings=g:analysts:reports"))
        .build();
  }
}
