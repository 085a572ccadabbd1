package dev.yarnmend.target.store;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The contents that the store must pass through. A scheduler removes a queue or makes a parent of a
 * leaf only once it is stopped, and starts one again only for an explicit RUNNING.
 */
final class StoreSteps {
  private final List<SortedMap<String, String>> forward = new ArrayList<>();
  private final List<SortedMap<String, String>> back = new ArrayList<>();

  private final SchedulerConf api;
  private final SortedMap<String, String> start;
  private final Transition transition;

  StoreSteps(StoreSnapshot before, StoreSnapshot after) {
    api = before.running.api;
    start = before.content();
    transition =
        new Transition(
            QueueTree.of(before.cluster()), QueueTree.of(after.cluster()), before.running.live);
    if (!transition.toStop().isEmpty()) {
      forward.add(withState(before.content(), transition.toStop(), "STOPPED"));
      back.add(withState(before.content(), transition.toStop(), "RUNNING"));
      back.add(before.content());
    }
    if (!transition.toStart().isEmpty()) {
      forward.add(withState(after.content(), transition.toStart(), "RUNNING"));
    }
    forward.add(after.content());
  }

  private static SortedMap<String, String> withState(
      SortedMap<String, String> content, List<QueueNode> queues, String state) {
    SortedMap<String, String> values = new TreeMap<>(content);
    queues.forEach(queue -> values.put(queue.key("state"), state));
    return values;
  }

  void requireFeasible() {
    if (!transition.orphans().isEmpty() && !transition.toStop().isEmpty()) {
      throw new Refusal(
          "applications run in "
              + Lists.prose(transition.orphans())
              + ", which the change would take away");
    }
    api.requireUnchanged(start);
  }

  /**
   * Writes each in turn. If the change itself is refused, the queues that were stopped run again.
   */
  void write() {
    SortedMap<String, String> current = start;
    for (int i = 0; i < forward.size(); i++) {
      try {
        api.write(current, forward.get(i));
      } catch (Refusal e) {
        if (i == 1 && !back.isEmpty() && api.read().equals(current)) {
          api.write(current, back.get(0));
          api.write(back.get(0), back.get(1));
        }
        throw e;
      }
      current = forward.get(i);
    }
  }
}
