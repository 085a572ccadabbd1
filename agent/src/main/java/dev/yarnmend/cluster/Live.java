package dev.yarnmend.cluster;

import com.google.auto.value.AutoValue;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a running ResourceManager said. */
@AutoValue
public abstract class Live {
  /** A queue as it runs now. */
  @AutoValue
  public abstract static class RunningQueue {
    public abstract String path();

    public abstract boolean isLeaf();

    /** Whether a submission created it, so that no configuration lists it. */
    public abstract boolean isDynamic();

    /** The running and pending applications, those of its children included. */
    public abstract int applications();

    public static RunningQueue of(String path, boolean leaf, boolean dynamic, int applications) {
      return new AutoValue_Live_RunningQueue(path, leaf, dynamic, applications);
    }
  }

  /** The Capacity Scheduler's queues, parents first; empty under another scheduler. */
  public abstract List<RunningQueue> queues();

  /** The size of each partition that exists, by node label; the default one is {@code ""}. */
  public abstract Map<String, Resources> partitions();

  public static Live of(List<RunningQueue> queues, Map<String, Resources> partitions) {
    return new AutoValue_Live(queues, partitions);
  }

  /** The full paths of the dynamic leaves that hold applications. */
  public final Set<String> busyDynamicQueues() {
    return queues().stream()
        .filter(queue -> queue.isDynamic() && queue.isLeaf() && queue.applications() > 0)
        .map(RunningQueue::path)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The dynamic queues at any depth below this one. */
  public final List<RunningQueue> dynamicUnder(String path) {
    return queues().stream()
        .filter(queue -> queue.isDynamic() && queue.path().startsWith(path + "."))
        .collect(Collectors.toList());
  }
}
