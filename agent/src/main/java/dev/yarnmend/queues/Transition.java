package dev.yarnmend.queues;

import static java.util.stream.Collectors.toList;

import dev.yarnmend.cluster.Live;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a running scheduler makes of a change from one tree to another. */
public final class Transition {
  private final QueueTree before;
  private final QueueTree after;
  private final @Nullable Live live;

  public Transition(QueueTree before, QueueTree after, @Nullable Live live) {
    this.before = before;
    this.after = after;
    this.live = live;
  }

  /**
   * The running queues that a refresh wants stopped first: those that go, and leaves that become
   * parents.
   */
  public List<QueueNode> toStop() {
    return before.queues().stream()
        .filter(
            queue -> {
              QueueNode counterpart = after.at(queue.path());
              return !queue.isStopped()
                  && (counterpart == null
                      || (queue.isLeaf() && !counterpart.isLeaf() && !counterpart.isStopped()));
            })
        .collect(Collectors.toList());
  }

  /**
   * The stopped queues that are to run, but would not: only an explicit RUNNING starts one again.
   */
  public List<QueueNode> toStart() {
    return after.queues().stream()
        .filter(
            queue -> {
              QueueNode counterpart = before.at(queue.path());
              return counterpart != null
                  && counterpart.isStopped()
                  && !queue.isStopped()
                  && queue.get("state") == null;
            })
        .collect(Collectors.toList());
  }

  /** Why only a restart can make the change, even with the right queues stopped first. */
  public List<String> refusals() {
    List<String> reasons = new ArrayList<>();
    for (QueueNode queue : before.queues()) {
      QueueNode counterpart = after.at(queue.path());
      if (counterpart == null) {
        continue;
      }
      if (!queue.isLeaf() && queue.isManaged() != counterpart.isManaged()) {
        reasons.add(
            queue + (counterpart.isManaged() ? " becomes" : " ceases to be") + " a managed parent");
      }
      boolean wasAbsolute = queue.mode("") == Mode.ABSOLUTE;
      if (queue.isManaged()
          && counterpart.isManaged()
          && (after.since(3, 4)
              ? !wasAbsolute && hasAbsoluteTemplate(counterpart)
              : wasAbsolute && counterpart.mode("") != Mode.ABSOLUTE)) {
        reasons.add("the managed parent " + queue + " and its template change their mode at once");
      }
      if (counterpart.isManaged()
          && !(counterpart.children.isEmpty() && queue.children.isEmpty())) {
        reasons.add("the managed parent " + queue + " has static children");
      }
      if (!counterpart.repeatedChildren().isEmpty()) {
        reasons.add(queue + " lists a child twice, which a refresh counts once");
      }
      if (!queue.isLeaf()
          && counterpart.isOn(QueueNode.ZERO_SUM)
          && !queue.isOn(QueueNode.ZERO_SUM)) {
        reasons.add(QueueNode.ZERO_SUM + " of " + queue + " is read only at start");
      }
      if (queue.isFlexible()
          && mayHaveDynamicChildren(queue)
          && after.isLegacy()
          && (!QueueTree.hasWeightedChildren(counterpart)
              || (!counterpart.isRoot() && counterpart.mode("") == Mode.ABSOLUTE))) {
        reasons.add("dynamic queues under " + queue + " keep their weights until they expire");
      }
      for (String property : Arrays.asList("maximum-allocation-mb", "maximum-allocation-vcores")) {
        if (counterpart.isLeaf()
            && queue.isLeaf()
            && allocation(counterpart, after, property) < allocation(queue, before, property)) {
          reasons.add("the largest container of " + queue + " shrinks");
        }
      }
    }
    return reasons;
  }

  private static boolean hasAbsoluteTemplate(QueueNode queue) {
    QueueNode template = queue.template();
    return template.labels().stream().anyMatch(label -> !template.minimum(label).absolute.isNone());
  }

  private boolean mayHaveDynamicChildren(QueueNode queue) {
    return live == null
        ? QueueTree.hasWeightedChildren(queue)
        : !live.dynamicUnder(queue.path()).isEmpty();
  }

  private static long allocation(QueueNode queue, QueueTree tree, String property) {
    String value = null;
    for (QueueNode at = queue; at != null && value == null; at = at.parent()) {
      value = at.get(property);
    }
    value = value == null ? tree.view().get("yarn.scheduler." + property, "") : value;
    return value.trim().matches("\\d{1,18}") ? Long.parseLong(value.trim()) : Long.MAX_VALUE;
  }

  /** The leaves with applications that would have no place afterwards; empty without live facts. */
  public List<String> orphans() {
    if (live == null) {
      return new ArrayList<>();
    }
    return live.queues().stream()
        .filter(queue -> queue.isLeaf() && queue.applications() > 0)
        .map(Live.RunningQueue::path)
        .filter(path -> before.hasPlaceFor(path) && !after.hasPlaceFor(path))
        .collect(toList());
  }
}
