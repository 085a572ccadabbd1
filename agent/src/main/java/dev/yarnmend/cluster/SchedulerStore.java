package dev.yarnmend.cluster;

import static dev.yarnmend.cluster.ConfigFile.CAPACITY_SCHEDULER;

import java.util.List;

/** Where a ResourceManager keeps its queues. */
public final class SchedulerStore {
  public static final String KEY = "yarn.scheduler.configuration.store.class";

  private SchedulerStore() {}

  /** The store's name: {@code file}, {@code memory}, {@code zk}, {@code leveldb} or {@code fs}. */
  public static String of(View resourceManager) {
    return resourceManager.get(KEY, "file").trim();
  }

  /** Whether capacity-scheduler.xml only seeded a store, which has gone its own way since. */
  public static boolean outlivesFile(View resourceManager) {
    return outlivesFile(of(resourceManager));
  }

  public static boolean outlivesFile(String store) {
    return !store.equals("file") && !store.equals("memory");
  }

  /** Whether the view's queues were read from the store itself. */
  public static boolean wasRead(View resourceManager) {
    List<Entry> entries = resourceManager.layer(CAPACITY_SCHEDULER).entries();
    return !entries.isEmpty() && entries.get(0).origin().kind() == Origin.Kind.STORE;
  }

  /** Whether the view's queues come from a file that the ResourceManager no longer reads. */
  public static boolean fileIsDead(View resourceManager) {
    return outlivesFile(resourceManager) && !wasRead(resourceManager);
  }
}
