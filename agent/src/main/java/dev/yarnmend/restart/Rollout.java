package dev.yarnmend.restart;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.RolloutProgress;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.yarn.DaemonPages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes pending configuration live under a manager. One object serves one run. */
public final class Rollout {
  private final Job job;

  /** Refuses a target that is not a manager. */
  public Rollout(
      Target target,
      Settings settings,
      Function<Cluster, DaemonPages> pages,
      Pacer pacer,
      RolloutProgress progress) {
    Journal journal = Journal.of(target, settings);
    job = new Job(target, journal, LedgerStore.in(journal), settings, pages, pacer, progress);
  }

  Rollout(Job job) {
    this.job = job;
  }

  /** Whether an earlier run was cut short while it took a failed change back. */
  public boolean isRollingBack() {
    return job.ledger.isRollingBack() && job.ledger.halt.isEmpty();
  }

  /** Waits for a command that an earlier run left with the manager, which would block a write. */
  public void awaitEarlierCommand() {
    if (job.ledger.attempt != null) {
      job.awaitQuiet();
    }
  }

  /** Carries on with an unfinished rollout, or begins one. Every ending is in the report. */
  public RolloutReport run(Mandate mandate) {
    job.stopping = mandate::isStopping;
    try {
      Optional<RolloutReport> idle = withoutSteps(mandate);
      if (idle.isPresent()) {
        return idle.get();
      }
      awaitEarlierCommand();
      try (Target.Lock lock = job.target.lock()) {
        job.reload();
        // After a halt, a change of configuration means that the operator has taken over.
        boolean takenOver =
            !job.ledger.halt.isEmpty() && !job.fleet.revision().equals(job.ledger.revision);
        if (job.ledger.isRollingBack() && !takenOver) {
          return new Rollback(job).carryOn();
        }
        return new Advance(job, mandate).run();
      }
    } catch (Refusal e) {
      if (job.ledger.isRollingBack() && job.ledger.halt.isEmpty()) {
        return job.report.end(
            RolloutReport.Ending.STOPPED,
            job.ledger.cause
                + "; taking the fix back was cut short ("
                + e.reason()
                + "), and the next restart carries on with that");
      }
      return job.report.tookSteps() || job.ledger.attempt != null
          ? job.report.end(
              RolloutReport.Ending.STOPPED, e.reason() + "; the next restart carries on")
          : job.report.end(RolloutReport.Ending.REFUSED, e.reason());
    } finally {
      job.progress.finish();
    }
  }

  /** The ending of a run that has no step to take. It takes no lock, so watch blocks no fix. */
  private Optional<RolloutReport> withoutSteps(Mandate mandate) {
    Ledger ledger = job.ledger;
    RolloutReport report = job.report;
    boolean settled = ledger.phase == Ledger.Phase.SETTLED;
    if (!mandate.isAutomatic() && (!settled || mandate.takesAll() || !ledger.cause.isEmpty())) {
      return Optional.empty();
    }
    String revision = job.fleet.revision();
    boolean unchanged = revision.equals(ledger.revision);
    if (unchanged && !ledger.halt.isEmpty()) {
      return Optional.of(report.end(RolloutReport.Ending.HALTED, ledger.halt));
    }
    if (!mandate.isOff() && (ledger.attempt != null || isRollingBack())) {
      return Optional.empty();
    }
    List<Daemon> daemons = job.fleet.daemons();
    Pending pending = job.pending(revision, daemons);
    List<Daemon> due = new ArrayList<>(daemons);
    due.removeIf(
        daemon ->
            daemon.stale() == Needs.NOTHING
                || daemon.state() != Daemon.State.RUNNING
                || (unchanged
                    && ledger.marks.getOrDefault(daemon.id(), Ledger.Mark.OWED)
                        != Ledger.Mark.OWED));
    if (due.isEmpty() && settled && unchanged && !ledger.cause.isEmpty()) {
      return Optional.of(report.end(RolloutReport.Ending.UNDONE, ledger.cause));
    }
    if (mandate.isOff() && daemons.stream().allMatch(daemon -> daemon.stale() == Needs.NOTHING)) {
      noteLiveByOtherMeans(pending);
    }
    if (due.isEmpty() && (mandate.isOff() || (settled && pending.runs().isEmpty()))) {
      ledger.moveTo(revision);
      return Optional.of(nothing(report, Route.idle(daemons, ledger, job.settings)));
    }
    Optional<String> why =
        mandate.isOff()
            ? Optional.of("roles are stale, and auto-restart is off")
            : due.isEmpty() ? Optional.empty() : mandate.forbids(pending, job.pacer.now());
    return why.map(reason -> report.end(RolloutReport.Ending.WAITING, reason));
  }

  /**
   * A fix that went live through the manager's own restart must not be undone for a later failure.
   */
  private void noteLiveByOtherMeans(Pending pending) {
    if (pending.runs().isEmpty() || job.ledger.phase != Ledger.Phase.SETTLED) {
      return;
    }
    Run last = pending.runs().get(pending.runs().size() - 1);
    if (job.pacer.now().isAfter(last.time().plus(Advance.STALENESS_LAG))) {
      try (Target.Lock lock = job.target.lock()) {
        job.reload();
        if (job.ledger.phase == Ledger.Phase.SETTLED) {
          job.ledger.settle(last.id(), false);
          job.save();
        }
      } catch (Refusal e) {
        job.report.warn(
            "run " + last.id() + " is live, but that could not be noted: " + e.reason());
      }
    }
  }

  static RolloutReport nothing(RolloutReport report, Route route) {
    report.leaveAlone(route.leftAlone);
    return report.end(
        RolloutReport.Ending.NOTHING,
        route.marks.isEmpty() ? "no role is stale" : "every stale role is left alone");
  }

  /**
   * The steps that a run would take, and what its gate would say. Nothing is changed.
   *
   * @param unwritten a fix to count as applied
   */
  public RolloutReport preview(Mandate mandate, @Nullable Plan unwritten) {
    Ledger ledger = job.ledger;
    Snapshot snapshot = unwritten == null ? job.target.read() : unwritten.draft().after();
    Health health = job.health(snapshot.cluster(), Collections.emptyList());
    List<Daemon> daemons = job.fleet.daemons();
    String revision = job.fleet.revision();
    if (isRollingBack() || (ledger.isRollingBack() && revision.equals(ledger.revision))) {
      Route.back(daemons, ledger, job.settings, health).steps.forEach(job.report::took);
      return job.report.end(
          RolloutReport.Ending.PLANNED,
          ledger.cause + "; a restart would finish taking the fix back, with these steps");
    }
    Pending pending = job.pending(revision, daemons);
    boolean onlyOurs = pending.onlyOurs();
    Demand demand = pending.demand();
    if (unwritten != null) {
      onlyOurs |=
          daemons.stream()
              .noneMatch(
                  daemon ->
                      daemon.state() == Daemon.State.RUNNING && daemon.stale() != Needs.NOTHING);
      demand = pending.demand(onlyOurs);
      demand.add(unwritten.needs(), unwritten.edits());
      daemons = madeStale(daemons, unwritten.edits(), health);
      revision = "";
      job.report.warn("the manager may mark more roles stale than these, which read the edits");
    }
    Advance.adopt(ledger, revision, pending, daemons, mandate);
    try {
      Route route = Route.forward(daemons, ledger, demand, job.settings, health);
      if (route.steps.isEmpty()) {
        return nothing(job.report, route);
      }
      job.report.leaveAlone(route.leftAlone);
      route.steps.forEach(job.report::took);
      new Gate(snapshot, job.settings, health).pass(job.fleet, daemons, route, ledger, onlyOurs);
      return job.report.end(
          RolloutReport.Ending.PLANNED,
          "a restart would take " + Lists.count(route.steps.size(), "step"));
    } catch (Refusal e) {
      return job.report.end(RolloutReport.Ending.REFUSED, e.reason());
    }
  }

  private static List<Daemon> madeStale(List<Daemon> daemons, List<Edit> edits, Health health) {
    List<Daemon> marked = new ArrayList<>();
    for (Daemon daemon : daemons) {
      Needs stale = daemon.stale();
      for (Edit edit : edits) {
        if (edit.roles().contains(daemon.role())
            && (edit.group() == null || edit.appliesTo(health.view(daemon)))) {
          stale = stale.max(daemon.role() == Role.CLIENT ? Needs.DEPLOY : Needs.of(edit));
        }
      }
      marked.add(Daemon.of(daemon.id(), daemon.role(), daemon.host(), daemon.state(), stale));
    }
    return marked;
  }
}
