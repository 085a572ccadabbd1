package dev.yarnmend.restart;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.RolloutStep;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.http.NoReply;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** After a failed step: undoes our runs, and brings the touched roles back on what was before. */
final class Rollback {
  private final Job job;
  private final Ledger ledger;

  Rollback(Job job) {
    this.job = job;
    this.ledger = job.ledger;
  }

  /** Turns the rollout round. The decision is saved before anything else can go wrong. */
  RolloutReport begin(List<Daemon> failed, String cause) {
    ledger.phase = Ledger.Phase.UNDOING;
    ledger.cause = cause;
    ledger.halt = "";
    ledger.failed.clear();
    failed.forEach(daemon -> ledger.failed.add(daemon.id()));
    job.save();
    job.progress.say("failed: " + cause);
    return carryOn();
  }

  RolloutReport carryOn() {
    ledger.halt = "";
    if (ledger.phase == Ledger.Phase.UNDOING) {
      job.awaitQuiet();
      noteLaterEdits();
      if (ours().stream().noneMatch(run -> run.action() != Run.Action.UNDO)) {
        ledger.phase = Ledger.Phase.FORWARD;
        return halt(
            "no fix of ours was pending, so nothing was undone. Mend the configuration, start the"
                + " role, and run restart");
      }
      Optional<String> refusal = undo();
      if (refusal.isPresent()) {
        return halt("the fix could not be undone: " + refusal.get());
      }
      ledger.moveTo(job.patiently(job.fleet::revision));

      ledger.phase = Ledger.Phase.RESTORING;
      job.save();
    }
    return restore();
  }

  /** Later fixes of ours are undone too. Anyone else's edit would go live with a restart. */
  private void noteLaterEdits() {
    List<Run> journal = job.journal.runs();
    boolean undoBegun =
        journal.stream()
            .anyMatch(run -> run.undoes() != null && ledger.runs.contains(run.undoes()));
    String revision = job.patiently(job.fleet::revision);
    if (undoBegun || ledger.runs.isEmpty() || revision.equals(ledger.revision)) {
      return;
    }
    List<Integer> chain = job.pending(revision, Collections.emptyList()).ids();
    if (chain.containsAll(ledger.runs)) {
      ledger.runs.clear();
      ledger.runs.addAll(chain);
    } else {
      ledger.overtaken = true;
    }
    job.save();
  }

  private List<Run> ours() {
    return job.journal.runs().stream()
        .filter(run -> ledger.runs.contains(run.id()))
        .collect(Collectors.toList());
  }

  private Optional<String> undo() {
    List<Run> runs = ours();
    Collections.reverse(runs);
    for (Run run : runs) {
      Wait wait = job.startWait();
      while (ours().stream().anyMatch(now -> now.id() == run.id() && now.canBeUndone())) {
        try {
          job.progress.say("undoing run " + run.id());
          new Mender(job.target, job.journal).undo(run);
          job.report.undid(run.id());
        } catch (Refusal e) {
          if (!isOutage(e)) {
            return Optional.of(e.reason());
          }
          if (!wait.again(e.reason())) {
            throw e;
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean isOutage(Refusal failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof NoReply) {
        return true;
      }
    }
    try {
      return job.fleet.obstacle().isPresent();
    } catch (Refusal e) {
      return true;
    }
  }

  private Health health() {
    List<Run> undos =
        job.journal.runs().stream()
            .filter(run -> run.undoes() != null && ledger.runs.contains(run.undoes()))
            .collect(Collectors.toList());
    return job.health(job.patiently(job.target::read).cluster(), Pending.editsOf(undos));
  }

  private RolloutReport restore() {
    Stepper stepper = new Stepper(job);
    Health health = health();
    Ledger.Attempt open = ledger.attempt;
    Stepper.Result result = open == null ? null : stepper.finish(open, health);
    for (int behind = 0; ; behind++) {
      if (result != null) {
        record(result);
        if (result.failure.isPresent()) {
          return halt(
              "the fix was undone, but on the old configuration "
                  + result.failure.get()
                  + ". Mend that role or put it in maintenance mode, and run restart");
        }
      }
      job.awaitQuiet();
      String revision = job.patiently(job.fleet::revision);
      if (!revision.equals(ledger.revision)) {
        ledger.overtaken = true;
        ledger.moveTo(revision);
        health = health();
      }
      List<Daemon> daemons = job.patiently(job.fleet::daemons);
      Route route = Route.back(daemons, ledger, job.settings, health);
      job.report.leaveAlone(route.leftAlone);
      if (route.steps.isEmpty()) {
        return settle(daemons, route);
      }
      RolloutStep step = route.steps.get(0);
      if (ledger.overtaken
          && !ledger.failed.contains(step.daemons().get(0).id())
          && !job.settings.is(Setting.ALLOW_FOREIGN_EDITS, "true")) {
        return halt(
            "the fix was undone, but someone has edited the configuration since, and bringing the"
                + " other roles back would make that live. Run restart with allow-foreign-edits");
      }
      if (job.stopping.getAsBoolean()) {
        throw new Refusal("asked to stop");
      }
      job.progress.step(behind, behind + route.steps.size(), "bring back: " + step);
      result = stepper.take(step, daemons, health);
    }
  }

  private void record(Stepper.Result result) {
    ledger.attempt = null;
    for (Daemon daemon : result.reached) {
      if (result.failure.isPresent()) {
        ledger.failed.add(daemon.id());
      } else {
        ledger.touched.remove(daemon.id());
        ledger.failed.remove(daemon.id());
        ledger.marks.put(daemon.id(), Ledger.Mark.after(result.action));
      }
    }
    if (!result.failure.isPresent()) {
      job.save();
      if (!result.reached.isEmpty()) {
        job.report.restored(RolloutStep.of(result.action, result.reached, ""));
      }
    }
  }

  private RolloutReport settle(List<Daemon> daemons, Route route) {
    boolean accounted = !ledger.foreign && !ledger.overtaken;
    if (accounted) {
      // Ambari keeps its mark on a role even when the running values are the wanted ones again.
      ledger.marks.putAll(route.marks);
      daemons.stream()
          .filter(daemon -> daemon.stale() != Needs.NOTHING)
          .forEach(daemon -> ledger.marks.putIfAbsent(daemon.id(), Ledger.Mark.SPARED));
    }
    ledger.cause +=
        "; the fix was undone, and the roles that it had reached are back on the old"
            + " configuration";
    ledger.settle(job.lastRun(), accounted);
    job.save();
    return job.report.end(RolloutReport.Ending.UNDONE, ledger.cause);
  }

  private RolloutReport halt(String why) {
    ledger.halt = ledger.cause + "; " + why;
    ledger.moveTo(job.patiently(job.fleet::revision));
    job.save();
    return job.report.end(RolloutReport.Ending.HALTED, ledger.halt);
  }
}
