package dev.yarnmend.plan;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Brings the journal into line with the target after a kill, or a write that got no answer. */
final class Settler {
  private final Target target;
  private final Journal journal;

  Settler(Target target, Journal journal) {
    this.target = target;
    this.journal = journal;
  }

  /** Reads open runs back, and says how they stand. To record that, the caller holds the lock. */
  List<String> readBack(Predicate<Run> which, boolean record) {
    List<Run> before = journal.runs();
    if (before.stream().noneMatch(run -> run.open() && which.test(run))) {
      return Collections.emptyList();
    }
    OpenRuns open = new OpenRuns(before, target.read(), which);
    for (int i = 0; record && i < before.size(); i++) {
      if (!open.runs.get(i).equals(before.get(i))) {
        journal.record(open.runs.get(i));
      }
    }
    return open.lines;
  }

  /** Takes away the {@link Run#interim} values that earlier runs left, and says so. */
  List<String> tidyAll() {
    List<String> lines = new ArrayList<>();
    for (Run run : journal.runs()) {
      if (!run.interim().isEmpty()) {
        try {
          List<Change> restored = tidy(run);
          if (!restored.isEmpty()) {
            lines.add(left(run, "had left", restored) + ", which is now restored");
          }
          // Otherwise the request that sets them may still be stored.
          if (!restored.isEmpty() || !run.open()) {
            journal.record(run.tidied());
          }
        } catch (Refusal e) {
          lines.add(mayHaveLeft(run) + ", which could not be restored: " + e.reason());
        }
      }
    }
    return lines;
  }

  /** Takes away one run's interim values, and returns what that changed. */
  List<Change> tidy(Run run) {
    List<Change> own = OpenRuns.notWrittenSince(run, run.interim(), journal.runs());
    if (own.isEmpty()) {
      return own;
    }
    Draft draft = target.read().tidy(own);
    if (!draft.changes().isEmpty()) {
      draft.write("yarnmend: restore what run " + run.id() + " left half-way");
    }
    return draft.changes();
  }

  static String mayHaveLeft(Run run) {
    return left(run, "may have left", run.interim());
  }

  private static String left(Run run, String verb, List<Change> changes) {
    return "run "
        + run.id()
        + " "
        + verb
        + " a passing value in "
        + Lists.prose(
            changes.stream()
                .map(change -> String.valueOf(change.property()))
                .distinct()
                .collect(Collectors.toList()));
  }

  /** Records how far a fix had got that was cut short and cannot go on, and says so. */
  String count(Run run) {
    long landed = Change.countValues(target.read().revert(run.changes()).changes());
    long all = Change.countValues(run.changes());
    journal.record(
        run.with(
            landed == 0
                ? Run.Status.FAILED
                : landed < all ? Run.Status.PARTIAL : Run.Status.APPLIED));
    return "run "
        + run.id()
        + " had been cut short, with "
        + landed
        + " of its "
        + all
        + " changes made"
        + (landed == 0 ? "" : "; undo --run " + run.id() + " takes those back");
  }
}
