package dev.yarnmend.plan;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.Untouched;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies plans and undoes them, with the journal always one step ahead of the target. The caller
 * holds the target's lock.
 */
public final class Mender {
  private final Target target;
  private final Journal journal;

  public Mender(Target target, Journal journal) {
    this.target = target;
    this.journal = journal;
  }

  /**
   * Writes the plan. If that fails, the target ends untouched, or the error names the run to undo.
   */
  public Run apply(Plan plan, Run.Action action) {
    Run run =
        begin(action, plan.draft())
            .rules(new ArrayList<>(plan.rules()))
            .needs(plan.needs())
            .edits(plan.edits())
            .build();
    journal.record(run);
    try {
      plan.draft().write("yarnmend: " + String.join(", ", plan.rules()));
    } catch (Refusal failure) {
      throw rollBack(run, failure);
    }
    journal.record(run.with(Run.Status.APPLIED));
    try {
      if (action == Run.Action.FIX) {
        updateHold(Collections.emptySet(), plan.rules());
      }
      return finish(run);
    } catch (Refusal e) {
      throw new Refusal(
          "run "
              + run.id()
              + " was applied and can be undone, but what follows the write failed: "
              + e.reason(),
          e);
    }
  }

  private Refusal rollBack(Run run, Refusal failure) {
    try {
      Draft back = failure instanceof Untouched ? null : target.read().revert(run.changes());
      if (back != null && !back.changes().isEmpty()) {
        back.write("yarnmend: take back the failed run " + run.id());
      }
    } catch (Refusal second) {
      journal.record(run.with(Run.Status.PARTIAL));
      return new Refusal(
          failure.reason()
              + "; part of the fix may be in place: run fix again to finish, or undo --run "
              + run.id()
              + " to take it back",
          failure);
    }
    journal.record(run.with(Run.Status.FAILED));
    return new Refusal(failure.reason() + "; nothing was changed", failure);
  }

  /** The run with this id, or without one the latest that has not been undone. */
  public Run undoable(@Nullable Integer id) {
    Run chosen = null;
    for (Run run : journal.runs()) {
      chosen = (id == null ? run.canBeUndone() : run.id() == id) ? run : chosen;
    }
    SortedMap<Integer, String> damaged =
        journal.damaged().tailMap(id != null ? id : chosen == null ? 0 : chosen.id());
    if (!damaged.isEmpty() && (id == null || damaged.firstKey().equals(id))) {
      throw new Refusal(
          "run "
              + damaged.firstKey()
              + " cannot be undone: "
              + damaged.get(damaged.firstKey())
              + "; --run names another");
    }
    if (chosen == null) {
      throw new Refusal(
          "the journal "
              + journal.folder()
              + " has "
              + (id == null ? "no fix to undo" : "no run " + id));
    }
    if (!chosen.canBeUndone()) {
      throw new Refusal(
          "run "
              + chosen.id()
              + (chosen.action() == Run.Action.UNDO
                  ? " is itself an undo; run fix to apply the fix again"
                  : " has nothing to undo: its status is " + Named.of(chosen.status())));
    }
    return chosen;
  }

  /**
   * Takes a run back key by key, keeping later edits. Repeating it after a failure finishes the
   * job.
   */
  public Run undo(Run original) {
    Draft trial = target.read().revert(original.changes());
    trial.rewrites().forEach(HadoopReadBack::verify);
    List<Edit> reversed =
        original.edits().stream()
            .map(
                edit ->
                    Edit.of(
                        edit.file(),
                        edit.property(),
                        edit.roles(),
                        edit.group(),
                        edit.to(),
                        edit.from()))
            .collect(Collectors.toList());
    Run run =
        begin(Run.Action.UNDO, trial)
            .rules(original.rules())
            .needs(original.needs())
            .edits(reversed)
            .undoes(original.id())
            .build();
    journal.record(run);
    try {
      // The hold comes first, or a restart in between would apply the fix again.
      updateHold(new LinkedHashSet<>(original.rules()), Collections.emptySet());
      Draft draft = target.read().revert(original.changes());
      if (!draft.changes().isEmpty()) {
        draft.write("yarnmend: undo " + String.join(", ", original.rules()));
      }
    } catch (Refusal failure) {
      journal.record(run.with(Run.Status.PARTIAL));
      throw new Refusal(
          failure.reason()
              + "; once that is mended, undo --run "
              + original.id()
              + " finishes the undo",
          failure);
    }
    journal.record(original.with(Run.Status.UNDONE));
    return finish(run);
  }

  /** For each run that was cut short and not dealt with since, where it stands. */
  public List<String> unfinished() {
    List<String> lines = new ArrayList<>(journal.damaged().values());
    List<Run> runs = journal.runs();
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last != null && last.isUnfinished()) {
      lines.add(
          "run "
              + last.id()
              + " was cut short, so some of its changes may be in place; "
              + (last.action() == Run.Action.UNDO
                  ? "undo --run " + last.undoes() + " finishes it"
                  : "fix finishes it, and undo --run " + last.id() + " takes it back"));
    }
    return lines;
  }

  /**
   * Before a new fix: finds out how far a fix that was cut short had got, records that, and says
   * so.
   */
  public List<String> settle() {
    List<Run> runs = journal.runs();
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last == null || !last.isUnfinished() || last.action() == Run.Action.UNDO) {
      return unfinished();
    }
    long landed;
    try {
      landed = values(target.read().revert(last.changes()).changes());
    } catch (Refusal changedSince) {
      return unfinished();
    }
    long all = values(last.changes());
    journal.record(
        last.with(
            landed == 0
                ? Run.Status.FAILED
                : landed < all ? Run.Status.PARTIAL : Run.Status.APPLIED));
    List<String> lines = new ArrayList<>(journal.damaged().values());
    lines.add(
        "run "
            + last.id()
            + " had been cut short, with "
            + landed
            + " of its "
            + all
            + " changes made"
            + (landed == 0 ? "" : "; undo --run " + last.id() + " takes those back"));
    return lines;
  }

  private static long values(List<Change> changes) {
    return changes.stream().filter(change -> change.property() != null).count();
  }

  private void updateHold(Set<String> hold, Set<String> lift) {
    Set<String> rules = Rules.all().stream().map(Rule::id).collect(Collectors.toSet());
    Set<String> held =
        hold.stream().filter(rules::contains).collect(Collectors.toCollection(LinkedHashSet::new));
    journal.updateHold(held, lift);
    target.updateHold(held, lift);
  }

  private Run.Builder begin(Run.Action action, Draft draft) {
    Run.Builder run =
        Run.builder()
            .id(journal.nextId())
            .time(Instant.ofEpochSecond(Instant.now().getEpochSecond()))
            .user(System.getProperty("user.name"))
            .action(action)
            .status(Run.Status.STARTED)
            .changes(draft.changes());
    target
        .fleet()
        .ifPresent(
            fleet ->
                run.revisionBefore(fleet.revision())
                    .staleBefore(
                        fleet.daemons().stream()
                            .anyMatch(
                                daemon ->
                                    daemon.state() == Daemon.State.RUNNING
                                        && daemon.stale() != Needs.NOTHING)));
    return run;
  }

  private Run finish(Run run) {
    Run done = run.with(Run.Status.APPLIED);
    journal.record(done);
    if (target.fleet().isPresent()) {
      done = done.toBuilder().revisionAfter(target.fleet().get().revision()).build();
      journal.record(done);
    }
    return done;
  }
}
