package dev.yarnmend.restart;

import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.report.RolloutStep;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.yarn.NodeList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The steps that remain, in order. It is worked out afresh before each step, so that it follows a
 * failover, and a host that has gone into maintenance since.
 */
final class Route {
  private static final List<Role> ORDER =
      Arrays.asList(Role.RESOURCEMANAGER, Role.HISTORYSERVER, Role.NODEMANAGER);
  private static final String UNLISTED = "the ResourceManager does not list it";

  final List<RolloutStep> steps = new ArrayList<>();

  /** The roles that are stale or out of service and get no step, each with the reason. */
  final Map<Daemon, String> leftAlone = new LinkedHashMap<>();

  /** What the stale ones still need, for when the rollout is over. */
  final Map<String, Ledger.Mark> marks = new LinkedHashMap<>();

  private final Map<Daemon, Needs> due = new LinkedHashMap<>();
  private final int batch;
  private final Predicate<Daemon> active;

  private Route(List<Daemon> daemons, Settings settings, Predicate<Daemon> active) {
    String size = settings.get(Setting.BATCH_SIZE);
    long nodes = daemons.stream().filter(daemon -> daemon.role() == Role.NODEMANAGER).count();
    int number = Integer.parseInt(size.replace("%", ""));
    this.batch = size.endsWith("%") ? (int) Math.max(1, nodes * number / 100) : number;
    this.active = active;
  }

  /** The way to the new configuration. YARN is asked only about the kinds of role that are due. */
  static Route forward(
      List<Daemon> daemons, Ledger ledger, Demand demand, Settings settings, Health health) {
    Route route = new Route(daemons, settings, health::isActive);
    boolean hadCanary = false;
    for (Daemon daemon : daemons) {
      Ledger.Mark mark = ledger.marks.get(daemon.id());
      hadCanary |=
          daemon.role() == Role.NODEMANAGER
              && mark == Ledger.Mark.DONE
              && ledger.touched.containsKey(daemon.id());
      route.consider(daemon, mark, mark == Ledger.Mark.OWED ? daemon.stale() : demand.of(daemon));
    }
    List<Daemon> nodes = route.due(Needs.RESTART, Role.NODEMANAGER);
    Optional<Daemon> canary =
        nodes.isEmpty() ? Optional.empty() : route.screen(nodes, health.nodes());
    route.addRestarts(daemon -> true, hadCanary ? Optional.empty() : canary);
    route.addOthers(daemon -> true);
    return route;
  }

  /** For when no running role needs a step: says why each stale one is left alone. */
  static Route idle(List<Daemon> daemons, Ledger ledger, Settings settings) {
    Route route = new Route(daemons, settings, daemon -> false);
    daemons.forEach(
        daemon -> route.consider(daemon, ledger.marks.get(daemon.id()), daemon.stale()));
    return route;
  }

  /** The way back for the roles that were touched. Those that are down go first. */
  static Route back(List<Daemon> daemons, Ledger ledger, Settings settings, Health health) {
    Route route = new Route(daemons, settings, health::isActive);
    for (Daemon daemon : daemons) {
      Needs action = ledger.touched.get(daemon.id());
      if (action == null) {
        continue;
      }
      if (daemon.state() == Daemon.State.RUNNING
          || (daemon.state() == Daemon.State.STOPPED && action == Needs.RESTART)) {
        route.due.put(daemon, action);
      } else {
        route.leave(daemon, Ledger.Mark.OWED, reason(daemon.state()));
      }
    }
    Predicate<Daemon> down =
        daemon -> daemon.state() == Daemon.State.STOPPED || ledger.failed.contains(daemon.id());
    for (Predicate<Daemon> turn : Arrays.asList(down, down.negate())) {
      route.addRestarts(turn, Optional.empty());
      route.addOthers(turn);
    }
    return route;
  }

  private void consider(Daemon daemon, Ledger.@Nullable Mark mark, Needs action) {
    if (daemon.stale() == Needs.NOTHING) {
      if (daemon.state() != Daemon.State.RUNNING) {
        leftAlone.put(daemon, reason(daemon.state()));
      }
    } else if (mark == Ledger.Mark.DONE) {
      leave(daemon, mark, "stale again, with no change since its turn; 'restart --all' takes it");
    } else if (mark == Ledger.Mark.SPARED || action == Needs.NOTHING) {
      leave(
          daemon,
          Ledger.Mark.SPARED,
          "marked stale, but no change of ours needs more; 'restart --all' takes it");
    } else if (daemon.state() != Daemon.State.RUNNING) {
      leave(daemon, Ledger.Mark.OWED, reason(daemon.state()));
    } else {
      due.put(daemon, action);
    }
  }

  private static String reason(Daemon.State state) {
    return state == Daemon.State.MAINTENANCE ? "in maintenance mode" : Named.of(state);
  }

  private void leave(Daemon daemon, Ledger.Mark mark, String reason) {
    due.remove(daemon);
    leftAlone.put(daemon, reason);
    marks.put(daemon.id(), mark);
  }

  /** Leaves out the nodes whose return YARN could not confirm, and picks a canary from the rest. */
  private Optional<Daemon> screen(List<Daemon> nodes, NodeList listed) {
    Daemon running = null;
    Daemon unhealthy = null;
    for (Daemon daemon : nodes) {
      NodeList.Node node = listed.find(daemon.host()).orElse(null);
      if (node == null || node.state().equals("NEW")) {
        leave(daemon, Ledger.Mark.OWED, UNLISTED);
      } else if (node.isRunning()) {
        running = running == null ? daemon : running;
      } else if (node.isUnhealthy()) {
        unhealthy = unhealthy == null ? daemon : unhealthy;
      } else {
        leave(daemon, Ledger.Mark.OWED, "the ResourceManager lists it as " + node.state());
      }
    }
    return Optional.ofNullable(running == null ? unhealthy : running);
  }

  private List<Daemon> due(Needs action, Role role) {
    return due.entrySet().stream()
        .filter(entry -> entry.getValue() == action && entry.getKey().role() == role)
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }

  private void addRestarts(Predicate<Daemon> included, Optional<Daemon> canary) {
    for (Role role : ORDER) {
      List<Daemon> daemons = due(Needs.RESTART, role);
      daemons.removeIf(included.negate());
      if (role == Role.RESOURCEMANAGER) {
        Map<Boolean, List<Daemon>> byState =
            daemons.stream().collect(Collectors.partitioningBy(active));
        addBatches(byState.getOrDefault(false, daemons), 1, "standby");
        addBatches(byState.getOrDefault(true, daemons), 1, "active");
      } else if (role == Role.HISTORYSERVER) {
        addBatches(daemons, 1, "");
      } else {
        if (canary.isPresent()) {
          daemons.remove(canary.get());
          addBatches(Collections.singletonList(canary.get()), 1, "canary");
        }
        addBatches(daemons, batch, "");
      }
    }
  }

  private void addBatches(List<Daemon> daemons, int size, String remark) {
    for (int from = 0; from < daemons.size(); from += size) {
      List<Daemon> part = daemons.subList(from, Math.min(daemons.size(), from + size));
      steps.add(RolloutStep.of(Needs.RESTART, new ArrayList<>(part), remark));
    }
  }

  /** Clients go last, so that they are never ahead of the daemons and a failure spares them. */
  private void addOthers(Predicate<Daemon> included) {
    for (Needs action : Arrays.asList(Needs.REFRESH, Needs.DEPLOY)) {
      List<Daemon> daemons =
          due(action, action == Needs.REFRESH ? Role.RESOURCEMANAGER : Role.CLIENT);
      daemons.removeIf(included.negate());
      if (!daemons.isEmpty()) {
        steps.add(RolloutStep.of(action, daemons, ""));
      }
    }
  }

  /** Whether a running NodeManager was left out because YARN does not know it. */
  boolean hasUnlistedNodes() {
    return leftAlone.containsValue(UNLISTED);
  }

  List<Daemon> restarted(Role role) {
    return due(Needs.RESTART, role);
  }
}
