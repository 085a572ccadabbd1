package dev.yarnmend.queues;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the scheduler demands of the queues that placement rules name. */
final class PlacementChecks {
  private final QueueTree tree;

  PlacementChecks(QueueTree tree) {
    this.tree = tree;
  }

  List<QueueFault> faults(PlacementRules rules) {
    List<QueueFault> faults = new ArrayList<>();
    for (PlacementRule rule : rules.rules) {
      String problem =
          rule.action != PlacementRule.Action.PLACE
              ? null
              : tree.since(3, 4) ? problem(rule.target) : olderProblem(rule);
      if (problem != null) {
        QueueFault.report(
                faults,
                QueueFault.Kind.PLACEMENT_TARGET,
                rule.key(),
                (rules.isJson() ? "placement " + rule : "the mapping " + rule)
                    + " names "
                    + problem)
            .about(rule.target);
      }
    }
    return faults;
  }

  private @Nullable String problem(String target) {
    List<String> fixed = new ArrayList<>();
    String[] parts = target.split("\\.");
    while (fixed.size() < parts.length && !PlacementRule.VARIABLES.contains(parts[fixed.size()])) {
      fixed.add(parts[fixed.size()]);
    }
    if (parts.length == 0 || fixed.contains("")) {
      return "a path with an empty part";
    }
    if (fixed.isEmpty()) {
      return null;
    }
    String path = fullPath(String.join(".", fixed));
    if (path == null) {
      return absent(fixed.get(0));
    }
    if (fixed.size() == parts.length) {
      return unusable(path, true);
    }
    QueueNode queue = tree.at(path);
    if (queue != null) {
      return queue.isLeaf() ? "a queue below the leaf " + queue : null;
    }
    return createsChildren(tree.at(parentOf(path))) ? null : absent(path);
  }

  /** The path with its first part, which may be a short name, in full; null if that is no queue. */
  @Nullable String fullPath(String path) {
    int dot = (path + ".").indexOf('.');
    QueueNode first = tree.find(path.substring(0, dot));
    return first == null ? null : first.path() + path.substring(dot);
  }

  /** Why a rule cannot place in this full path, or null. */
  @Nullable String unusable(String path, boolean mayCreate) {
    QueueNode queue = tree.at(path);
    if (queue != null) {
      return queue.isLeaf() ? null : queue + ", which is not a leaf";
    }
    QueueNode parent = tree.at(parentOf(path));
    QueueNode grandparent = tree.at(parentOf(parentOf(path)));
    boolean creatable =
        parent != null
            ? createsChildren(parent)
            : grandparent != null && grandparent.isOn(QueueTree.FLEXIBLE);
    return creatable && mayCreate ? null : absent(path);
  }

  private static boolean createsChildren(@Nullable QueueNode queue) {
    return queue != null && (queue.isManaged() || queue.isFlexible());
  }

  static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }

  private String absent(String name) {
    return name
        + (tree.isAmbiguous(name) ? ", which several queues are called" : ", which does not exist");
  }

  private @Nullable String olderProblem(PlacementRule rule) {
    String leaf = tree.since(3, 1) ? rule.targetLeaf() : rule.target;
    String parent = tree.since(3, 1) ? rule.targetParent() : "";
    boolean byGroup =
        parent.equals(PlacementRule.PRIMARY_GROUP) || parent.equals(PlacementRule.SECONDARY_GROUP);
    if (!leaf.contains(PlacementRule.USER)
        && !leaf.contains(PlacementRule.PRIMARY_GROUP)
        && !(tree.since(3, 3) && leaf.contains(PlacementRule.SECONDARY_GROUP))) {
      String name = tree.since(3, 3) ? rule.target : leaf;
      QueueNode queue = tree.find(name);
      if (queue != null) {
        return queue.isLeaf() ? null : queue + ", which is not a leaf";
      }
      if (parent.isEmpty()) {
        return name.contains(".")
            ? "a path, where this release takes only a leaf's own name"
            : absent(name);
      }
    }
    if (parent.isEmpty() || (byGroup && tree.since(3, 3))) {
      return null;
    }
    QueueNode above = tree.find(parent);
    if (above == null) {
      return parent.contains(".") && !tree.since(3, 3)
          ? "its parent by a path, where this release takes only a queue's own name"
          : absent(parent);
    }
    return above.isManaged() ? null : "a queue that " + above + " neither has nor creates";
  }
}
