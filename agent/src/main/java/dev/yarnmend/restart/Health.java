package dev.yarnmend.restart;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.yarn.DaemonPages;
import dev.yarnmend.target.yarn.HostViews;
import dev.yarnmend.target.yarn.NodeList;
import dev.yarnmend.target.yarn.Vitals;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Asks YARN's daemons how they are. */
final class Health {
  /** In place of a start time, for a daemon that does not answer. */
  static final long DOWN = -1;

  final DaemonPages pages;
  private final HostViews views;

  /** The edits that restarted daemons should serve. */
  final List<Edit> edits;

  Health(Cluster cluster, DaemonPages pages, List<Edit> edits) {
    this.pages = pages;
    this.views = new HostViews(cluster);
    this.edits = edits;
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

  /**
   * Refuses if the daemon does not answer, since its health after a restart could not be seen
   * either.
   */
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

  /**
   * Why this ResourceManager must not restart now: its peer is down. One without a peer may
   * restart.
   */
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
            + Step.name(peers)
            + " is not up, so a restart on "
            + resourceManager.host()
            + " would leave none; start it first");
  }

  static List<Daemon> resourceManagers(List<Daemon> all) {
    return all.stream()
        .filter(daemon -> daemon.role() == Role.RESOURCEMANAGER)
        .collect(Collectors.toList());
  }
}
