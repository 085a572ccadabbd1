package dev.yarnmend.queues;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the capacity that breaks its siblings' mode, and rewrites a label that does so as a whole.
 */
final class ModeRepair {
  private ModeRepair() {}

  /** The fault in {@code suspects}, which are children of the parent, on these labels. */
  static QueueFault fault(QueueNode parent, List<QueueNode> suspects, Set<String> labels) {
    Map<String, List<QueueNode>> groups = new LinkedHashMap<>();
    Map<Mode, Integer> votes = new LinkedHashMap<>();
    for (QueueNode child : parent.children) {
      for (String label : child.labels()) {
        if (labels.contains(label) && counts(child.minimum(label))) {
          groups.computeIfAbsent(label, unused -> new ArrayList<>()).add(child);
          votes.merge(child.mode(label), label.isEmpty() ? 1 : 0, Integer::sum);
        }
      }
    }
    Mode usual = Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    QueueNode odd = suspects.get(0);
    String oddLabel = "";
    for (int i = suspects.size() - 1; i >= 0; i--) {
      for (String label : suspects.get(i).labels()) {
        Capacity capacity = suspects.get(i).minimum(label);
        if (labels.contains(label) && counts(capacity) && capacity.mode() != usual) {
          odd = suspects.get(i);
          oddLabel = label;
        }
      }
    }
    QueueFault fault =
        new QueueFault(
                QueueFault.Kind.MIXED_MODES,
                odd.capacityKey(oddLabel),
                odd
                    + " is in "
                    + odd.mode(oddLabel)
                    + " mode"
                    + CapacityChecks.where(oddLabel)
                    + ", but the children of "
                    + parent
                    + " are otherwise in "
                    + usual
                    + " mode")
            .relatedTo(
                groups.entrySet().stream()
                    .flatMap(group -> SiblingChecks.keys(group.getValue(), group.getKey())));
    return oddLabel.isEmpty() ? fault : withRepair(fault, parent, groups, usual);
  }

  private static boolean counts(Capacity capacity) {
    return capacity.isPositive() || capacity.weight >= 0;
  }

  /** There is one only if each label keeps to one mode, so that its proportions are clear. */
  private static QueueFault withRepair(
      QueueFault fault, QueueNode parent, Map<String, List<QueueNode>> groups, Mode usual) {
    Map<String, String> values = new LinkedHashMap<>();
    String risk = "";
    for (Map.Entry<String, List<QueueNode>> group : groups.entrySet()) {
      String label = group.getKey();
      List<QueueNode> children = group.getValue();
      Mode mode = children.get(0).mode(label);
      if (mode.compareTo(Mode.WEIGHT) > 0
          || usual.compareTo(Mode.WEIGHT) > 0
          || children.stream().anyMatch(child -> child.mode(label) != mode)) {
        return fault;
      }
      if (mode != usual) {
        double[] parts =
            children.stream().mapToDouble(child -> child.minimum(label).relative()).toArray();
        List<String> percentages = Decimals.percentages(parts);
        for (int i = 0; i < parts.length; i++) {
          values.put(
              children.get(i).capacityKey(label),
              usual == Mode.PERCENTAGE
                  ? percentages.get(i)
                  : (parts.length == 1 ? "1" : Decimals.of(parts[i], 4)) + "w");
        }
        if (mode == Mode.PERCENTAGE && Math.abs(Arrays.stream(parts).sum() - 100) > 0.05) {
          risk =
              "the percentages under "
                  + parent
                  + " do not total 100, and as weights they share all of it";
        }
      }
    }
    return fault.repair(values, "Give the same shares on the label in " + usual + " mode", risk);
  }
}
