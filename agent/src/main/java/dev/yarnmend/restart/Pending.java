package dev.yarnmend.restart;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.plan.Run;
import dev.yarnmend.target.Daemon;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The journal's runs that are not live yet, and whether they explain all staleness. Each run
 * records the manager's revision before and after it, so any other edit shows as a break in that
 * chain.
 */
final class Pending {
  private final List<Run> runs = new ArrayList<>();
  private final boolean onlyOurs;

  Pending(List<Run> journal, String revision, Ledger ledger, List<Daemon> daemons) {
    onlyOurs = follow(journal, revision, ledger, daemons);
  }

  private boolean follow(List<Run> journal, String revision, Ledger ledger, List<Daemon> daemons) {
    String expected = revision;
    for (int i = journal.size() - 1; i >= 0 && journal.get(i).id() > ledger.settledRun; i--) {
      Run run = journal.get(i);
      if (run.status() == Run.Status.FAILED) {
        continue;
      }
      if (!expected.equals(run.revisionAfter())) {
        if (run.revisionAfter() == null && run.canBeUndone()) {
          // It was killed around its write: ours to confirm and undo, but it vouches for nothing.
          runs.add(0, run);
        }
        return false;
      }
      runs.add(0, run);
      if (!run.staleBefore()) {
        return true;
      }
      expected = String.valueOf(run.revisionBefore());
    }
    if (!runs.isEmpty()) {
      return expected.equals(ledger.accountedRevision);
    }
    return revision.equals(ledger.revision)
        && !ledger.foreign
        && daemons.stream()
            .filter(daemon -> daemon.state() == Daemon.State.RUNNING)
            .allMatch(
                daemon -> daemon.stale() == Needs.NOTHING || ledger.marks.containsKey(daemon.id()));
  }

  /** The oldest first. */
  List<Run> runs() {
    return runs;
  }

  List<Integer> ids() {
    return runs.stream().map(Run::id).collect(Collectors.toList());
  }

  /** Whether a restart would activate nothing but these runs. */
  boolean onlyOurs() {
    return onlyOurs;
  }

  List<Edit> edits() {
    return editsOf(runs);
  }

  static List<Edit> editsOf(List<Run> runs) {
    return runs.stream().flatMap(run -> run.edits().stream()).collect(Collectors.toList());
  }

  Demand demand() {
    return demand(onlyOurs && !runs.isEmpty());
  }

  Demand demand(boolean explainsAll) {
    Demand demand = new Demand(explainsAll);
    runs.forEach(run -> demand.add(run.needs(), run.edits()));
    return demand;
  }
}
