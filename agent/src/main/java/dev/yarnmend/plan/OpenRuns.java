package dev.yarnmend.plan;

import dev.yarnmend.config.Change;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out from one reading of a target what became of the runs that are {@link Run#open}. */
final class OpenRuns {
  /**
   * How long a server is given to store a request. Without an end, an edit that somebody makes
   * months later would count as the run's.
   */
  static final Duration PATIENCE = Duration.ofHours(1);

  /** The journal as it should now be, the oldest first. */
  final List<Run> runs;

  /** What the operator is told, the oldest first. */
  final List<String> lines = new ArrayList<>();

  private final Snapshot snapshot;

  OpenRuns(List<Run> journal, Snapshot snapshot, Predicate<Run> which) {
    this.runs = new ArrayList<>(journal);
    this.snapshot = snapshot;
    // The newest first, since a value that two runs wrote counts as the later one's.
    for (int i = runs.size() - 1; i >= 0; i--) {
      Run run = runs.get(i);
      if (run.open() && which.test(run)) {
        runs.set(i, settled(run));
      }
    }
  }

  private Run settled(Run run) {
    try {
      return run.action() == Run.Action.UNDO ? settledUndo(run) : settledFix(run);
    } catch (Refusal e) {
      say(run, "cannot be read back, so its outcome is unknown: " + e.reason());
      Run.Status status = run.status() == Run.Status.STARTED ? Run.Status.UNKNOWN : run.status();
      return watched(run, status, status == Run.Status.UNKNOWN ? Run.Status.PARTIAL : status);
    }
  }

  private Run settledFix(Run run) {
    List<Change> own = notWrittenSince(run, run.changes(), runs);
    long landed = own.isEmpty() ? 0 : Change.countValues(snapshot.revert(own).changes());
    long all = Change.countValues(run.changes());
    boolean undone = run.status() == Run.Status.UNDONE;
    if (landed == 0) {
      Run now =
          undone
              ? watched(run, Run.Status.UNDONE, Run.Status.UNDONE)
              : watched(run, Run.Status.UNKNOWN, Run.Status.FAILED);
      if (!own.isEmpty()) {
        say(run, now.open() ? stillOpen(now) : "has no change in place, and is now closed");
      }
      return now;
    }
    say(
        run,
        (undone ? "was stored after its undo: " : "was read back: ")
            + (landed < all ? landed + " of its " + all : "all its")
            + " changes are in place; undo --run "
            + run.id()
            + " takes them back");
    return landed < all
        ? watched(run, Run.Status.PARTIAL, Run.Status.PARTIAL)
        : run.closed(Run.Status.APPLIED);
  }

  private Run settledUndo(Run undo) {
    for (int i = 0; i < runs.size(); i++) {
      Run original = runs.get(i);
      if (Integer.valueOf(original.id()).equals(undo.undoes())
          && Change.countValues(snapshot.revert(original.changes()).changes()) == 0) {
        runs.set(i, original.with(Run.Status.UNDONE));
        say(undo, "was read back: run " + original.id() + " is undone");
        return undo.closed(Run.Status.APPLIED);
      }
    }
    Run now = watched(undo, Run.Status.UNKNOWN, Run.Status.PARTIAL);
    say(
        undo,
        (now.open() ? "has an unknown outcome" : "was not finished")
            + ": changes of run "
            + undo.undoes()
            + " are still in place; undo --run "
            + undo.undoes()
            + " finishes it");
    return now;
  }

  /** For an open run of which nothing is in place. */
  static String stillOpen(Run run) {
    return "has a write whose outcome is unknown: it is not in place, but the server may still"
        + " store it; history shows if it does, and undo --run "
        + run.id()
        + " then takes it back";
  }

  private static Run watched(Run run, Run.Status meanwhile, Run.Status atLast) {
    return Instant.now().isAfter(run.time().plus(PATIENCE))
        ? run.closed(atLast)
        : run.with(meanwhile);
  }

  private void say(Run run, String text) {
    lines.add(0, "run " + run.id() + " " + text);
  }

  /** Those of a run's changes whose keys no later run that stands has written. */
  static List<Change> notWrittenSince(Run run, List<Change> changes, List<Run> journal) {
    Set<List<String>> taken = new HashSet<>();
    for (Run later : journal) {
      if (later.id() > run.id() && later.canBeUndone()) {
        later.changes().forEach(change -> taken.add(keyOf(change)));
      }
    }
    List<Change> own =
        changes.stream()
            .filter(change -> !taken.contains(keyOf(change)))
            .collect(Collectors.toList());
    return Change.countValues(own) == 0 ? new ArrayList<>() : own;
  }

  private static List<String> keyOf(Change change) {
    return Arrays.asList(change.place(), change.property());
  }
}
