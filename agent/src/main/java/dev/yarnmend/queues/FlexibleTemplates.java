package dev.yarnmend.queues;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Faults in the templates of flexible creation, which the scheduler reads only for a new queue. */
public final class FlexibleTemplates {
  private static final Pattern PROPERTY =
      Pattern.compile(
          "((?:\\*\\.){0,100}auto-queue-creation-v2\\.(?:leaf-|parent-)?template)\\.(.+)");

  private FlexibleTemplates() {}

  public static List<QueueFault> faults(QueueTree tree) {
    List<QueueFault> faults = new ArrayList<>();
    if (tree.queues().stream().noneMatch(QueueNode::isFlexible)) {
      return faults;
    }
    CapacityChecks capacities = new CapacityChecks(tree, faults);
    PropertyChecks properties = new PropertyChecks(tree, faults);
    faults.clear();
    for (QueueNode queue : tree.queues()) {
      for (QueueNode template : templatesOf(tree, queue)) {
        capacities.checkValues(template);
        if (!template.name().endsWith("parent-template")) {
          properties.check(template);
        }
        if (tree.isLegacy()) {
          template.labels().forEach(label -> checkMode(template, label, faults));
        }
      }
    }
    faults.removeIf(fault -> QueueTree.isPlaceholder(tree.view().get(fault.key())));
    return faults;
  }

  private static Collection<QueueNode> templatesOf(QueueTree tree, QueueNode queue) {
    Map<String, QueueNode> templates = new LinkedHashMap<>();
    queue.properties.forEach(
        (property, value) -> {
          Matcher match = property.contains("template.") ? PROPERTY.matcher(property) : null;
          if (match != null
              && match.matches()
              && (queue.isFlexible() || property.startsWith("*"))) {
            templates
                .computeIfAbsent(match.group(1), name -> new QueueNode(tree, queue, name))
                .put(match.group(2), value);
          }
        });
    return templates.values();
  }

  private static void checkMode(QueueNode template, String label, List<QueueFault> faults) {
    Capacity capacity = template.minimum(label);
    String key = template.capacityKey(label);
    if (!capacity.isBroken() && (capacity.percent > 0 || !capacity.absolute.isNone())) {
      faults.removeIf(fault -> fault.key().equals(key));
      QueueFault.report(
              faults,
              QueueFault.Kind.MIXED_MODES,
              key,
              "the capacity of " + template + CapacityChecks.where(label) + " is no weight")
          .repair(
              Collections.singletonMap(key, "1w"),
              "Write it as 1w, the default",
              "each dynamic queue then has the weight 1, whatever share was meant");
    }
  }
}
