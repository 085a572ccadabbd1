package dev.yarnmend.restart;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.SchedulerVersion;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.yarn.Vitals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The reasons for which a rollout does not begin. */
final class Gate {
  private final Snapshot snapshot;
  private final Settings settings;
  private final Health health;

  Gate(Snapshot snapshot, Settings settings, Health health) {
    this.snapshot = snapshot;
    this.settings = settings;
    this.health = health;
  }

  /** Refuses with every reason that stands, so that one attempt tells the operator all. */
  void pass(Fleet fleet, List<Daemon> daemons, Route route, Ledger ledger, boolean onlyOurs) {
    List<String> reasons = new ArrayList<>();
    fleet.obstacle().ifPresent(reasons::add);
    // The rule setting chooses what to fix, and must not narrow what can stop a restart.
    Verdict verdict = Checks.run(snapshot, Rules.all(), settings);
    verdict.notChecked(Verdict.SkipCause.CRASHED).stream()
        .filter(crash -> !settings.list(Setting.ALLOW_NEW_ERRORS).contains(crash.rule()))
        .forEach(
            crash ->
                reasons.add(
                    crash.rule()
                        + " cannot judge the pending configuration, since "
                        + crash.reason()
                        + "; allow-new-errors consents to that"));
    verdict.findings().stream()
        .filter(Finding::stopsDaemon)
        .map(
            finding ->
                "the pending configuration would stop a daemon ("
                    + finding.rule()
                    + ": "
                    + finding.message()
                    + ")")
        .distinct()
        .forEach(reasons::add);
    if (!onlyOurs && !settings.is(Setting.ALLOW_FOREIGN_EDITS, "true")) {
      reasons.add(
          "roles are stale for edits that this journal does not account for, and those would go"
              + " live too; allow-foreign-edits consents to that");
    }
    daemons.stream()
        .filter(daemon -> ledger.failed.contains(daemon.id()))
        .filter(daemon -> daemon.state() == Daemon.State.STOPPED)
        .findFirst()
        .ifPresent(
            daemon ->
                reasons.add(
                    "the "
                        + daemon
                        + " has been down since the last restart failed; start it, or put it in"
                        + " maintenance mode"));
    try {
      askYarn(daemons, route, reasons);
    } catch (Refusal e) {
      reasons.add(e.reason());
    }
    if (!reasons.isEmpty()) {
      throw new Refusal(String.join(". Also, ", reasons));
    }
  }

  private void askYarn(List<Daemon> daemons, Route route, List<String> reasons) {
    List<Daemon> nodes = route.restarted(Role.NODEMANAGER);
    List<Daemon> resourceManagers = route.restarted(Role.RESOURCEMANAGER);
    if (route.steps.stream().anyMatch(step -> step.role() == Role.RESOURCEMANAGER)) {
      // This refuses unless one is active.
      health.nodes();
    }
    route.restarted(Role.HISTORYSERVER).forEach(health::require);
    Set<String> losses = new LinkedHashSet<>();
    for (Daemon daemon : resourceManagers) {
      Vitals vitals = health.require(daemon);
      health.whyIndispensable(daemon, daemons).ifPresent(reasons::add);
      if (vitals.isActive()) {
        Running running = new Running(daemon);
        if (Health.resourceManagers(daemons).size() > 1
            && !running.isOn("yarn.resourcemanager.ha.automatic-failover.enabled", true)) {
          reasons.add(
              "automatic failover is off, so nothing would take over from the active " + daemon);
        }
        resourceManagerLosses(running, losses);
      }
    }
    Set<View> seen = new HashSet<>();
    for (Daemon daemon : nodes) {
      if (seen.add(health.view(daemon))) {
        health.require(daemon);
        nodeLoss(new Running(daemon)).ifPresent(losses::add);
      }
    }
    if (!losses.isEmpty() && !settings.is(Setting.ALLOW_WORK_LOSS, "true")) {
      reasons.add(
          "running work would be killed: "
              + String.join(", and ", losses)
              + "; allow-work-loss consents to that");
    }
  }

  private void resourceManagerLosses(Running running, Set<String> losses) {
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
    Live live = snapshot.cluster().live();
    if (live != null && QueueTree.isInUse(running.view)) {
      QueueTree tree = new QueueTree(running.view, SchedulerVersion.of(snapshot.cluster().facts()));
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

  private static Optional<String> nodeLoss(Running running) {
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

  /**
   * A daemon's settings now and after its restart. Work survives only if both allow it. A manager
   * generates keys that its API does not show, so the pending value counts only where it is set.
   */
  private final class Running {
    private final View view;
    private final Optional<Map<String, String>> served;

    Running(Daemon daemon) {
      view = health.view(daemon);
      served = health.conf(daemon);
    }

    List<String> values(String key) {
      List<String> values = new ArrayList<>();
      served.map(page -> page.get(key)).ifPresent(values::add);
      try {
        if (view.isSet(key) || !served.isPresent() || health.isEdited(key)) {
          values.add(view.get(key, ""));
        }
      } catch (Unknowable hidden) {
        values.add(Secrets.MASK);
      }
      values.replaceAll(String::trim);
      values.removeIf(value -> value.isEmpty() || value.equals(Secrets.MASK));
      return values;
    }

    boolean isOn(String key, boolean fallback) {
      List<String> values = values(key);
      return values.isEmpty() ? fallback : values.stream().allMatch("true"::equalsIgnoreCase);
    }
  }
}
