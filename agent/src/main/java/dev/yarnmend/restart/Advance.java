package dev.yarnmend.restart;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.RolloutStep;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The way forward: the gate, then one step after another until none is left or one fails. */
final class Advance {
  /** How long after a write a manager may take to mark roles stale. */
  static final Duration STALENESS_LAG = Duration.ofSeconds(30);

  /** How long after a ResourceManager's restart its last nodes may take to join. */
  private static final Duration REJOINING = Duration.ofSeconds(60);

  private final Job job;
  private final Ledger ledger;
  private final Mandate mandate;
  private final Stepper stepper;

  Advance(Job job, Mandate mandate) {
    this.job = job;
    this.ledger = job.ledger;
    this.mandate = mandate;
    this.stepper = new Stepper(job);
  }

  RolloutReport run() {
    String revision = job.fleet.revision();
    Snapshot snapshot = job.target.read();
    List<Daemon> daemons = job.fleet.daemons();
    Pending pending = job.pending(revision, daemons);
    Health health = job.health(snapshot.cluster(), pending.edits());
    Ledger.Attempt open = ledger.attempt;
    if (open != null) {
      job.progress.say("carrying on with the step that an earlier run began");
      // After an edit there is no telling which values that step's roles should have.
      Stepper.Result result =
          stepper.finish(
              open,
              revision.equals(ledger.revision)
                  ? health
                  : job.health(snapshot.cluster(), Collections.emptyList()));
      if (!record(result, "")) {
        return rollBack(result.reached, result.failure.orElse(""));
      }
      daemons = job.fleet.daemons();
    }
    daemons = awaitStaleness(daemons, pending);
    boolean anew = ledger.phase == Ledger.Phase.SETTLED || !revision.equals(ledger.revision);
    adopt(ledger, revision, pending, daemons, mandate);
    Demand demand = pending.demand();
    Route route = Route.forward(daemons, ledger, demand, job.settings, health);
    job.report.leaveAlone(route.leftAlone);
    if (!route.steps.isEmpty()) {
      job.fleet.requireRestartRight();
      new Gate(snapshot, job.settings, health)
          .pass(job.fleet, daemons, route, ledger, pending.onlyOurs());
      if (anew && mandate.isAutomatic()) {
        mandate.count(ledger, job.pacer.now());
      }
      begin(pending);
    } else if (ledger.phase == Ledger.Phase.SETTLED) {
      return settle(route, pending);
    }
    return proceed(pending, demand, health);
  }

  /** Brings the ledger up to the present configuration, without saving it. */
  static void adopt(
      Ledger ledger, String revision, Pending pending, List<Daemon> daemons, Mandate mandate) {
    ledger.moveTo(revision);
    if (!pending.ids().containsAll(ledger.runs)) {
      ledger.touched.clear();
    }
    if (mandate.takesAll()) {
      daemons.stream()
          .filter(daemon -> daemon.stale() != Needs.NOTHING)
          .filter(
              daemon ->
                  ledger.phase == Ledger.Phase.SETTLED
                      || ledger.marks.get(daemon.id()) != Ledger.Mark.DONE)
          .forEach(daemon -> ledger.marks.put(daemon.id(), Ledger.Mark.OWED));
    }
  }

  private List<Daemon> awaitStaleness(List<Daemon> first, Pending pending) {
    List<Daemon> daemons = first;
    if (ledger.phase == Ledger.Phase.SETTLED && !pending.demand().isEmpty()) {
      Instant written = pending.runs().get(pending.runs().size() - 1).time();
      Duration left = Duration.between(job.pacer.now(), written.plus(STALENESS_LAG));
      Wait wait = job.startWait(left.compareTo(STALENESS_LAG) < 0 ? left : STALENESS_LAG);
      while (daemons.stream().allMatch(daemon -> daemon.stale() == Needs.NOTHING)
          && wait.again("the manager has marked no role stale yet")) {
        daemons = job.fleet.daemons();
      }
    }
    return daemons;
  }

  private void begin(Pending pending) {

    ledger.phase = Ledger.Phase.FORWARD;
    ledger.halt = "";
    ledger.cause = "";
    ledger.failed.clear();
    ledger.foreign = !pending.onlyOurs();
    ledger.overtaken = false;
    ledger.runs.clear();
    ledger.runs.addAll(pending.ids());
  }

  private RolloutReport proceed(Pending pending, Demand demand, Health health) {
    List<Daemon> previous = Collections.emptyList();
    Wait rejoining = job.startWait(REJOINING);
    int behind = 0;
    while (true) {
      List<Daemon> daemons = job.patiently(job.fleet::daemons);
      Optional<Daemon> dead = Stepper.firstStopped(previous, daemons);
      if (dead.isPresent()) {
        return rollBack(
            Collections.singletonList(dead.get()), "the " + dead.get() + " did not stay up");
      }
      Route route =
          job.patiently(() -> Route.forward(daemons, ledger, demand, job.settings, health));
      job.report.leaveAlone(route.leftAlone);
      if (route.hasUnlistedNodes()
          && route.restarted(Role.RESOURCEMANAGER).isEmpty()
          && Health.resourceManagers(daemons).stream()
              .anyMatch(daemon -> ledger.touched.containsKey(daemon.id()))
          && rejoining.again("some NodeManagers have not joined the ResourceManager")) {
        continue;
      }
      if (route.steps.isEmpty()) {
        return settle(route, pending);
      }
      Optional<String> heldBack = mandate.holdsBack(job.pacer.now());
      if (heldBack.isPresent()) {
        return job.report.end(RolloutReport.Ending.WAITING, heldBack.get());
      }
      if (job.patiently(job.fleet::obstacle).isPresent()) {
        job.awaitQuiet();
        previous = Collections.emptyList();
        continue;
      }
      if (!job.patiently(job.fleet::revision).equals(ledger.revision)) {
        throw new Refusal("the configuration was changed during the rollout");
      }
      RolloutStep step = route.steps.get(0);
      job.progress.step(behind, behind + route.steps.size(), step.toString());
      Stepper.Result result = stepper.take(step, daemons, health);
      if (!record(result, step.remark())) {
        return rollBack(result.reached, result.failure.orElse(""));
      }
      behind += result.reached.isEmpty() ? 0 : 1;
      previous = step.action() == Needs.RESTART ? result.reached : Collections.emptyList();
      if (step.role() == Role.RESOURCEMANAGER) {
        rejoining = job.startWait(REJOINING);
      }
    }
  }

  /** Returns false after a failure, which the rollback saves along with its decision. */
  private boolean record(Stepper.Result result, String remark) {
    ledger.attempt = null;
    if (result.failure.isPresent() && result.action == Needs.DEPLOY) {
      // No daemon reads what is deployed, so this says nothing against the change.
      job.save();
      throw new Refusal(result.failure.get());
    }
    if (!result.reached.isEmpty()) {
      job.report.took(RolloutStep.of(result.action, result.reached, remark));
    }
    result.reached.forEach(daemon -> ledger.touched.merge(daemon.id(), result.action, Needs::max));
    if (result.failure.isPresent()) {
      return false;
    }
    result.reached.forEach(
        daemon -> ledger.marks.put(daemon.id(), Ledger.Mark.after(result.action)));
    job.save();
    return true;
  }

  private RolloutReport rollBack(List<Daemon> failed, String cause) {
    return new Rollback(job).begin(failed, cause);
  }

  private RolloutReport settle(Route route, Pending pending) {
    boolean rolled = ledger.phase != Ledger.Phase.SETTLED && !ledger.touched.isEmpty();

    if (!rolled && route.marks.isEmpty() && !pending.demand().isEmpty()) {
      job.report.warn(
          "the manager marks no role stale for run "
              + pending.ids().get(pending.ids().size() - 1)
              + "; unless the roles have been restarted since, it is not live");
    }
    // Marks vouch for staleness, so another's edit leaves none unless it has had consent.
    boolean accounted = pending.onlyOurs() || (rolled && ledger.foreign);
    if (accounted) {
      ledger.marks.putAll(route.marks);
    }
    ledger.cause = "";
    ledger.settle(job.lastRun(), accounted);
    job.save();
    return rolled
        ? job.report.end(
            RolloutReport.Ending.DONE,
            "every step ended healthy"
                + (route.marks.containsValue(Ledger.Mark.OWED)
                    ? ", and the roles that were left alone still need theirs"
                    : ""))
        : Rollout.nothing(job.report, route);
  }
}
