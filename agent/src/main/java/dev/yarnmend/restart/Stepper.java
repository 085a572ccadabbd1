package dev.yarnmend.restart;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.report.RolloutStep;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.http.NoReply;
import dev.yarnmend.target.yarn.NodeList;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Sends one step's command at most once, and sees it through to health. It throws a {@link Refusal}
 * where it cannot tell how the step went, and the ledger then lets the next run find out.
 */
final class Stepper {
  /** Time for a request whose reply was lost to reach the manager. */
  private static final Duration IN_TRANSIT = Duration.ofSeconds(10);

  /** A daemon can answer and then die, so a lone one is looked at again after this long. */
  private static final Duration SECOND_LOOK = Duration.ofSeconds(3);

  /** How often the manager is asked whether an awaited role has died. It must say so twice. */
  private static final Duration ROLL_CALL = Duration.ofSeconds(3);

  private static final int LOST_IN_A_ROW = 3;

  /** How a step went. */
  static final class Result {
    /** The roles that the command reached; the others get another step. */
    final List<Daemon> reached;

    final Needs action;
    final Optional<String> failure;

    private Result(List<Daemon> reached, Needs action, Optional<String> failure) {
      this.reached = reached;
      this.action = action;
      this.failure = failure;
    }
  }

  private final Job job;
  private int lost;

  Stepper(Job job) {
    this.job = job;
  }

  /** Takes a step. The caller records the result, and with that clears the ledger's attempt. */
  Result take(RolloutStep step, List<Daemon> all, Health health) {
    Ledger.Attempt attempt = prepare(step, all, health);
    job.ledger.attempt = attempt;
    job.save();
    Refusal failure = null;
    try {
      attempt.command =
          job.fleet.submit(step.action(), step.daemons(), "yarnmend: " + step).orElse("");
    } catch (Refusal e) {
      failure = e;
    }
    if (failure == null) {
      job.save();
    }
    Result result = finish(attempt, health);
    lost = result.reached.isEmpty() ? lost + 1 : 0;
    if (lost >= LOST_IN_A_ROW || (lost > 0 && failure != null && !(failure instanceof NoReply))) {
      job.ledger.attempt = null;
      job.save();
      throw new Refusal(
          "the manager did not " + step + (failure == null ? "" : ": " + failure.reason()));
    }
    return result;
  }

  private Ledger.Attempt prepare(RolloutStep step, List<Daemon> all, Health health) {
    Ledger.Attempt attempt = new Ledger.Attempt(step.action());
    boolean restart = step.action() == Needs.RESTART;
    boolean back = job.ledger.isRollingBack();
    for (Daemon daemon : step.daemons()) {
      attempt.started.put(
          daemon.id(),
          !restart ? 0 : back ? health.started(daemon) : health.require(daemon).started());
    }
    if (restart && step.role() == Role.RESOURCEMANAGER) {
      Wait wait = job.startWait();
      Daemon daemon = step.daemons().get(0);
      for (Optional<String> why = health.whyIndispensable(daemon, all);
          why.isPresent();
          why = health.whyIndispensable(daemon, all)) {
        if (back && !health.isActive(daemon)) {
          break;
        }
        if (!wait.again(why.get())) {
          throw new Refusal(why.get());
        }
      }
      attempt.nodes = back ? 0 : job.patiently(health::nodes).joined();
    } else if (step.role() == Role.NODEMANAGER) {
      NodeList listed = job.patiently(health::nodes);
      for (Daemon daemon : step.daemons()) {
        if (listed.find(daemon.host()).filter(NodeList.Node::isUnhealthy).isPresent()) {
          attempt.unhealthy.add(daemon.id());
        }
      }
    }
    return attempt;
  }

  /** Finds out how an attempt went, whichever run made it. */
  Result finish(Ledger.Attempt attempt, Health health) {
    String command = attempt.command;
    Optional<Fleet.Progress> end =
        command == null
            ? Optional.empty()
            : command.isEmpty() ? Optional.of(Fleet.Progress.DONE) : follow(command);
    if (!end.isPresent()) {
      job.progress.waiting("it is not known whether the manager took the command");
      job.pacer.sleep(IN_TRANSIT);
      job.awaitQuiet();
    }
    List<Daemon> all = job.patiently(job.fleet::daemons);
    List<Daemon> reached =
        all.stream()
            .filter(daemon -> attempt.started.containsKey(daemon.id()))
            .filter(
                daemon ->
                    end.isPresent() ? !wasSkipped(daemon) : wasReached(daemon, attempt, health))
            .collect(Collectors.toList());
    Optional<String> failure = Optional.empty();
    if (command != null && end.equals(Optional.of(Fleet.Progress.FAILED))) {
      failure =
          Optional.of(
              "the manager failed to "
                  + (reached.isEmpty() ? "do it" : RolloutStep.of(attempt.action, reached, ""))
                  + job.patiently(() -> job.fleet.whyFailed(command))
                      .map(why -> " (" + why + ")")
                      .orElse(""));
    } else if (attempt.action != Needs.DEPLOY) {
      failure = awaitHealth(reached, attempt, all, health);
    }
    return new Result(reached, attempt.action, failure);
  }

  /** The command's end; empty if the manager lost track of it, or stopped answering. */
  private Optional<Fleet.Progress> follow(String command) {
    Wait wait = job.startWait();
    while (true) {
      Fleet.Progress progress = null;
      try {
        progress = job.fleet.poll(command);
      } catch (NoReply e) {
        if (!wait.again(e.reason())) {
          throw e;
        }
      } catch (Refusal e) {
        return Optional.empty();
      }
      if (progress == Fleet.Progress.RUNNING) {
        if (!wait.again("the manager is at work")) {
          throw new Refusal(
              "the manager's command " + command + " has not ended within restart-timeout");
        }
      } else if (progress != null) {
        return Optional.of(progress);
      }
    }
  }

  /** Ambari passes over a role that has gone into maintenance since it was chosen. */
  private static boolean wasSkipped(Daemon daemon) {
    return daemon.state() == Daemon.State.MAINTENANCE && daemon.stale() != Needs.NOTHING;
  }

  /**
   * Whether a command without a known end took effect. A start time settles that where the daemon
   * gives one; otherwise staleness does, which a restart clears. A refresh is simply sent again.
   */
  private boolean wasReached(Daemon daemon, Ledger.Attempt attempt, Health health) {
    boolean fresh = daemon.stale() == Needs.NOTHING;
    if (attempt.action != Needs.RESTART) {
      return attempt.action == Needs.DEPLOY && fresh;
    }
    long before = attempt.started.getOrDefault(daemon.id(), 0L);
    long now = health.started(daemon);
    if (now == Health.DOWN && before == Health.DOWN) {
      // It may be on its way up.
      return fresh && daemon.state() == Daemon.State.RUNNING;
    }
    if (now == Health.DOWN || before == Health.DOWN || (now > 0 && before > 0)) {
      return now != before;
    }
    return fresh;
  }

  private Optional<String> awaitHealth(
      List<Daemon> reached, Ledger.Attempt attempt, List<Daemon> all, Health health) {
    List<Daemon> watched = new ArrayList<>(reached);
    watched.removeIf(
        daemon ->
            daemon.state() == Daemon.State.MAINTENANCE
                || daemon.state() == Daemon.State.DECOMMISSIONED);
    Ledger ledger = job.ledger;
    Predicate<Daemon> hasNewQueues =
        active ->
            attempt.started.containsKey(active.id())
                || ledger.marks.get(active.id()) == Ledger.Mark.DONE;
    Deque<Daemon> waiting = new ArrayDeque<>(watched);
    boolean lookAgain = watched.size() == 1 && attempt.action == Needs.RESTART;
    Instant nextRollCall = job.pacer.now();
    boolean wasStopped = false;
    Wait wait = job.startWait();
    while (true) {
      Optional<String> fault = health.firstFault(waiting, attempt, all, hasNewQueues);
      if (!fault.isPresent()) {
        if (!lookAgain) {
          return fault;
        }
        lookAgain = false;
        job.pacer.sleep(SECOND_LOOK);
        waiting.addAll(watched);
        continue;
      }
      boolean timeLeft = wait.again(fault.get());
      if (!timeLeft || !job.pacer.now().isBefore(nextRollCall)) {
        // If the manager cannot be reached either, the fault may be ours, and this stops the run.
        Optional<Daemon> stopped = firstStopped(waiting, job.patiently(job.fleet::daemons));
        if (stopped.isPresent() && wasStopped) {
          return Optional.of("the " + stopped.get() + " did not stay up");
        }
        wasStopped = stopped.isPresent();
        nextRollCall = job.pacer.now().plus(ROLL_CALL);
      }
      if (!timeLeft) {
        // An outage of the manager may have used the time up, so the last word is YARN's.
        return health
            .firstFault(waiting, attempt, all, hasNewQueues)
            .map(last -> last + ", and restart-timeout has passed");
      }
    }
  }

  /** The first of these roles that the manager now calls stopped. */
  static Optional<Daemon> firstStopped(Collection<Daemon> roles, List<Daemon> all) {
    Set<String> ids = roles.stream().map(Daemon::id).collect(Collectors.toSet());
    return all.stream()
        .filter(daemon -> daemon.state() == Daemon.State.STOPPED && ids.contains(daemon.id()))
        .findFirst();
  }
}
