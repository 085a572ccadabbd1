package dev.yarnmend.restart;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.SchedulerVersion;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.target.Daemon;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The precondition that running applications survive the restarts. */
final class WorkLoss implements Precondition {
  @Override
  public void check(Precondition.Subject rollout, Consumer<String> object) {
    Set<String> losses = new LinkedHashSet<>();
    for (Daemon daemon : rollout.restarted(Role.RESOURCEMANAGER)) {
      if (rollout.health.isActive(daemon)) {
        resourceManagerLosses(
            new DaemonSettings(rollout.health, daemon), rollout.snapshot.cluster(), losses);
      }
    }
    for (Daemon daemon : rollout.oneNodeOfEachView()) {
      nodeLoss(new DaemonSettings(rollout.health, daemon)).ifPresent(losses::add);
    }
    if (!losses.isEmpty() && !rollout.settings.is(Setting.ALLOW_WORK_LOSS, "true")) {
      object.accept(
          "running work would be killed: "
              + String.join(", and ", losses)
              + "; allow-work-loss consents to that");
    }
  }

  private static void resourceManagerLosses(
      DaemonSettings running, Cluster cluster, Set<String> losses) {
    for (String key :
        Arrays.asList(
            "yarn.resourcemanager.recovery.enabled",
            "yarn.resourcemanager.work-preserving-recovery.enabled")) {
      if (!running.isOn(key, key.contains("work-preserving"))) {
        losses.add(key + " is off");
      }
    }
    if (running.values("yarn.resourcemanager.store.class").stream()
        .anyMatch(store -> store.matches(".*\\.(Memory|Null)RMStateStore"))) {
      losses.add("yarn.resourcemanager.store.class keeps nothing over a restart");
    }
    Live live = cluster.live();
    if (live != null && QueueTree.isInUse(running.view)) {
      QueueTree tree = new QueueTree(running.view, SchedulerVersion.of(cluster.facts()));
      List<String> vanishing =
          live.busyDynamicQueues().stream()
              .filter(path -> !tree.hasPlaceFor(path))
              .sorted()
              .collect(Collectors.toList());
      if (!vanishing.isEmpty()) {
        losses.add(
            "applications run in " + Lists.prose(vanishing) + ", which nothing would create again");
      }
    }
  }

  private static Optional<String> nodeLoss(DaemonSettings running) {
    if (!running.isOn("yarn.nodemanager.recovery.enabled", false)) {
      return Optional.of("yarn.nodemanager.recovery.enabled is off");
    }
    // A release without this key leaves its containers running.
    if (!running.isOn("yarn.nodemanager.recovery.supervised", true)) {
      return Optional.of(
          "yarn.nodemanager.recovery.supervised is off, so a stopping NodeManager ends its"
              + " containers");
    }
    return Optional.empty();
  }
}
