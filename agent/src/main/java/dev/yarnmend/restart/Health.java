package dev.yarnmend.restart;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.report.RolloutStep;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.yarn.DaemonPages;
import dev.yarnmend.target.yarn.HostViews;
import dev.yarnmend.target.yarn.NodeList;
import dev.yarnmend.target.yarn.Vitals;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Asks YARN itself whether roles are up and have the configuration that they should. */
final class Health {
  /** In place of a start time, for a daemon that does not answer. */
  static final long DOWN = -1;

  private final DaemonPages pages;
  private final HostViews views;
  private final List<Edit> edits;
  private final Consumer<String> warn;

  Health(Cluster cluster, DaemonPages pages, List<Edit> edits, Consumer<String> warn) {
    this.pages = pages;
    this.views = new HostViews(cluster);
    this.edits = edits;
    this.warn = warn;
  }

  NodeList nodes() {
    return pages.nodes();
  }

  boolean isEdited(String key) {
    return edits.stream().anyMatch(edit -> edit.property().equals(key));
  }

  View view(Daemon daemon) {
    return views.of(daemon);
  }

  Optional<Map<String, String>> conf(Daemon daemon) {
    return pages.conf(daemon);
  }

  /** Refuses if the daemon does not answer, since nothing could be said of it afterwards. */
  Vitals require(Daemon daemon) {
    try {
      return pages.vitals(daemon);
    } catch (Refusal e) {
      throw new Refusal(
          "the health of the "
              + daemon
              + " cannot be seen from here: "
              + e.reason()
              + "; mend that, or put the role in maintenance mode to pass over it",
          e);
    }
  }

  private Optional<Vitals> vitals(Daemon daemon) {
    try {
      return Optional.of(pages.vitals(daemon));
    } catch (Refusal e) {
      return Optional.empty();
    }
  }

  /** When the daemon's process started: {@link #DOWN}, or 0 where it does not say. */
  long started(Daemon daemon) {
    return vitals(daemon).map(Vitals::started).orElse(DOWN);
  }

  boolean isActive(Daemon resourceManager) {
    return vitals(resourceManager).filter(Vitals::isActive).isPresent();
  }

  /** Why this ResourceManager cannot be spared now. A cluster with only one has no choice. */
  Optional<String> whyIndispensable(Daemon resourceManager, List<Daemon> all) {
    List<Daemon> peers = resourceManagers(all);
    peers.removeIf(peer -> peer.id().equals(resourceManager.id()));
    Optional<Vitals> own = vitals(resourceManager);
    if (peers.isEmpty()
        || !own.isPresent()
        || peers.stream()
            .map(this::vitals)
            .anyMatch(peer -> peer.filter(up -> up.isActive() || up.isStandby()).isPresent())) {
      return Optional.empty();
    }
    return Optional.of(
        "the "
            + RolloutStep.name(peers)
            + " is not up, so a restart on "
            + resourceManager.host()
            + " would leave none; start it first");
  }

  static List<Daemon> resourceManagers(List<Daemon> all) {
    return all.stream()
        .filter(daemon -> daemon.role() == Role.RESOURCEMANAGER)
        .collect(Collectors.toList());
  }

  /**
   * Takes the healthy roles from the front of the queue, and says what is wrong with the first that
   * is not. So each host is read once, and a poll costs the same for any size of batch.
   *
   * @param hasNewQueues whether a ResourceManager should have the edited queues by now
   */
  Optional<String> firstFault(
      Deque<Daemon> waiting,
      Ledger.Attempt attempt,
      List<Daemon> all,
      Predicate<Daemon> hasNewQueues) {
    NodeList listed = null;
    while (!waiting.isEmpty()) {
      Daemon daemon = waiting.getFirst();
      Optional<String> fault;
      try {
        Vitals vitals = pages.vitals(daemon);
        if (daemon.role() == Role.NODEMANAGER) {
          listed = listed == null ? pages.nodes() : listed;
          fault = nodeFault(daemon, vitals, listed, attempt);
        } else if (daemon.role() == Role.RESOURCEMANAGER) {
          fault = resourceManagerFault(vitals, attempt, all, hasNewQueues);
        } else {
          fault = Optional.empty();
        }
        if (!fault.isPresent() && attempt.action == Needs.RESTART) {
          fault = processFault(daemon, vitals, attempt);
        }
      } catch (Refusal e) {
        fault = Optional.of("cannot be confirmed (" + e.reason() + ")");
      }
      if (fault.isPresent()) {
        return Optional.of("the " + daemon + " " + fault.get());
      }
      waiting.removeFirst();
    }
    return Optional.empty();
  }

  private static Optional<String> nodeFault(
      Daemon daemon, Vitals vitals, NodeList listed, Ledger.Attempt attempt) {
    NodeList.Node node = listed.find(daemon.host()).orElse(null);
    // With recovery a node stays RUNNING while it is down; only a heartbeat shows that it is back.
    if (node == null || node.reported() < vitals.heartbeatsFrom()) {
      return Optional.of("has not joined the ResourceManager");
    }
    return node.isRunning() || (node.isUnhealthy() && attempt.unhealthy.contains(daemon.id()))
        ? Optional.empty()
        : Optional.of("is " + node.state());
  }

  private Optional<String> resourceManagerFault(
      Vitals vitals, Ledger.Attempt attempt, List<Daemon> all, Predicate<Daemon> hasNewQueues) {
    if (!vitals.isActive() && !vitals.isStandby()) {
      return Optional.of("is " + vitals.haState());
    }
    Daemon active = resourceManagers(all).stream().filter(this::isActive).findFirst().orElse(null);
    if (active == null) {
      return Optional.of("is standby, and none is active");
    }
    if (attempt.nodes > 0 && pages.nodes().joined() * 2 < attempt.nodes) {
      return Optional.of("is up, but most NodeManagers have not joined the active one");
    }
    return hasNewQueues.test(active)
        ? ServedQueues.firstNotLive(views.of(active), edits, pages::scheduler)
            .map(key -> "is up, but the scheduler has another value of " + key)
        : Optional.empty();
  }

  private Optional<String> processFault(Daemon daemon, Vitals vitals, Ledger.Attempt attempt) {
    if (vitals.started() > 0
        && vitals.started() == attempt.started.getOrDefault(daemon.id(), DOWN)) {
      return Optional.of("is still the old process");
    }
    View view = views.of(daemon);
    Collection<Edit> shown = ServedValues.shownBy(view, edits);
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> served = pages.conf(daemon).orElse(null);
    if (served == null) {
      warn.accept(
          "the "
              + daemon.role()
              + "'s /conf page is closed to this account, so its new values were not confirmed");
      return Optional.empty();
    }
    return shown.stream()
        .filter(edit -> !ServedValues.isLive(view, edit, served.get(edit.property())))
        .findFirst()
        .map(edit -> "serves another value of " + edit.property());
  }
}
