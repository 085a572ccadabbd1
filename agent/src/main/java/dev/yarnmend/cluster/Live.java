package dev.yarnmend.cluster;

import com.google.auto.value.AutoValue;
import java.util.Set;

/** What a running ResourceManager said. */
@AutoValue
public abstract class Live {
  /** The full paths of the dynamic queues that hold applications. */
  public abstract Set<String> busyDynamicQueues();

  public static Live of(Set<String> busyDynamicQueues) {
    return new AutoValue_Live(busyDynamicQueues);
  }
}
