package dev.yarnmend.plan;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Says how the runs stand that were cut short or got no answer, and records what can be found out.
 */
@Internal
public final class JournalReview {
  private final Target target;
  private final Journal journal;
  private final Settler settler;

  public JournalReview(Target target, Journal journal) {
    this.target = target;
    this.journal = journal;
    this.settler = new Settler(target, journal);
  }

  /** What the journal alone says of runs that were cut short and not dealt with since. */
  public List<String> unfinished() {
    SortedMap<Integer, String> damaged = new TreeMap<>();
    List<Run> runs = journal.read(damaged);
    List<String> lines = new ArrayList<>(damaged.values());
    runs.stream()
        .filter(run -> !run.interim().isEmpty())
        .forEach(run -> lines.add(Settler.mayHaveLeft(run) + "; the next fix or undo restores it"));
    cutShort(runs)
        .ifPresent(
            last ->
                lines.add(
                    "run "
                        + last.id()
                        + " was cut short, so some of its changes may be in place; "
                        + (last.action() == Run.Action.UNDO
                            ? "undo --run " + last.undoes() + " finishes it"
                            : "fix finishes it, and undo --run " + last.id() + " takes it back")));
    return lines;
  }

  /** The last run, if it is unfinished and no server can add to it. */
  private static Optional<Run> cutShort(List<Run> runs) {
    return runs.stream().reduce((a, b) -> b).filter(last -> last.isUnfinished() && !last.open());
  }

  /**
   * For a command that only reads, and holds no lock: reads open runs back, and says how they and
   * the {@link #unfinished} ones stand. The target is not written.
   */
  public List<String> review() {
    List<String> lines = new ArrayList<>();
    if (journal.runs().stream().anyMatch(Run::open)) {
      try {
        lines.addAll(readBackAsReader());
      } catch (Refusal e) {
        lines.add("the outcome of a run is unknown, and cannot be read back: " + e.reason());
      }
    }
    lines.addAll(unfinished());
    return lines;
  }

  /**
   * As {@link #review()}, for a command that can do without the journal. It says nothing unless a
   * run on a server is unsettled, and the journal can be read.
   */
  public static List<String> review(Target target, Settings settings) {
    try {
      Journal journal = Journal.of(target, settings);
      return journal.runs().stream().anyMatch(run -> run.open() || !run.interim().isEmpty())
          ? new JournalReview(target, journal).review()
          : Collections.emptyList();
    } catch (Refusal notOurs) {
      return Collections.emptyList();
    }
  }

  private List<String> readBackAsReader() {
    Target.Lock lock;
    try {
      lock = target.lock();
    } catch (Refusal e) {
      // The run may be at work, or this account may only read. Either way nothing is recorded.
      return settler.readBack(run -> true, false);
    }
    try (Target.Lock held = lock) {
      return settler.readBack(run -> true, true);
    }
  }

  /**
   * Before a new fix: finds out how far earlier runs got, records that, restores what they left
   * half-way, and says so.
   */
  public List<String> settle() {
    List<String> lines = new ArrayList<>(settler.tidyAll());
    Optional<Run> last = cutShort(journal.runs()).filter(run -> run.action() != Run.Action.UNDO);
    lines.addAll(settler.readBack(run -> true, true));
    try {
      last.map(settler::count).ifPresent(lines::add);
    } catch (Refusal changedSince) {
      last = Optional.empty();
    }
    lines.addAll(last.isPresent() ? journal.damaged().values() : unfinished());
    return lines;
  }
}
