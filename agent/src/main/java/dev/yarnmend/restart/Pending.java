package dev.yarnmend.restart;

import static java.util.stream.Collectors.toList;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.target.Daemon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The journal's runs that are not live yet, and whether they explain all staleness. Each run
 * records the manager's revision before and after it, so any other edit shows as a break in that
 * chain.
 */
final class Pending {
  private final List<Run> runs;
  private final boolean onlyOurs;

  /** For a dry run: a fix that counts as applied. */
  private final @Nullable Plan unwritten;

  private Pending(List<Run> runs, boolean onlyOurs, @Nullable Plan unwritten) {
    this.runs = runs;
    this.onlyOurs = onlyOurs;
    this.unwritten = unwritten;
  }

  /** Follows the chain back from the present revision. */
  static Pending of(List<Run> journal, String revision, RolloutState state, List<Daemon> daemons) {
    List<Run> runs = new ArrayList<>();
    String expected = revision;
    for (int i = journal.size() - 1; i >= 0 && journal.get(i).id() > state.settledRun(); i--) {
      Run run = journal.get(i);
      if (run.status() == Run.Status.FAILED) {
        continue;
      }
      if (!expected.equals(run.revisionAfter())) {
        if (run.revisionAfter() == null && run.canBeUndone()) {
          // It was killed around its write. It can be undone, but cannot rule out another's edit.
          runs.add(0, run);
        }
        return new Pending(runs, false, null);
      }
      runs.add(0, run);
      if (!run.staleBefore()) {
        return new Pending(runs, true, null);
      }
      expected = String.valueOf(run.revisionBefore());
    }
    return new Pending(
        runs,
        runs.isEmpty()
            ? revision.equals(state.revision())
                && !state.foreign()
                && staleAndRunning(daemons)
                    .allMatch(daemon -> state.marks().containsKey(daemon.id()))
            : expected.equals(state.accountedRevision()),
        null);
  }

  /** As if this fix had been written while the roles were as given. */
  Pending with(Plan plan, List<Daemon> daemons) {
    return new Pending(runs, onlyOurs || !staleAndRunning(daemons).findAny().isPresent(), plan);
  }

  private static Stream<Daemon> staleAndRunning(List<Daemon> daemons) {
    return daemons.stream()
        .filter(
            daemon -> daemon.state() == Daemon.State.RUNNING && daemon.stale() != Needs.NOTHING);
  }

  /** The oldest first. */
  List<Run> runs() {
    return runs;
  }

  Optional<Run> last() {
    return runs.stream().reduce((earlier, later) -> later);
  }

  List<Integer> ids() {
    return runs.stream().map(Run::id).collect(toList());
  }

  /** Whether a restart would activate nothing but these runs. */
  boolean onlyOurs() {
    return onlyOurs;
  }

  List<Edit> edits() {
    return editsOf(runs);
  }

  static List<Edit> editsOf(List<Run> runs) {
    return runs.stream().flatMap(run -> run.edits().stream()).collect(toList());
  }

  RequiredActions required() {
    RequiredActions required =
        new RequiredActions(onlyOurs && (!runs.isEmpty() || unwritten != null));
    runs.forEach(run -> required.add(run.needs(), run.edits()));
    if (unwritten != null) {
      required.add(unwritten.needs(), unwritten.edits());
    }
    return required;
  }
}
