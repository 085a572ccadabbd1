package dev.yarnmend.restart;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.target.Daemon;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What each stale role needs for our own changes. A manager marks roles stale by the file that
 * changed, and so asks for restarts where a refresh or a deployment would do.
 */
@Internal
public final class RequiredActions {
  private final boolean explainsAll;
  private final Set<Needs> needs = EnumSet.noneOf(Needs.class);
  private boolean queuesNeedRestart;

  /** Unless our changes explain every stale role, each role gets what the manager asks for. */
  RequiredActions(boolean explainsAll) {
    this.explainsAll = explainsAll;
  }

  void add(Set<Needs> more, List<Edit> edits) {
    needs.addAll(more);
    queuesNeedRestart |= queuesNeedRestart(more, edits);
  }

  /** Whether there are queue edits that a refresh would not take. */
  public static boolean queuesNeedRestart(Set<Needs> needs, List<Edit> edits) {
    long queueEdits =
        edits.stream().filter(edit -> edit.file() == ConfigFile.CAPACITY_SCHEDULER).count();
    return queueEdits > 0
        && needs.contains(Needs.RESTART)
        && (!needs.contains(Needs.REFRESH) || queueEdits == edits.size());
  }

  boolean isEmpty() {
    return needs.stream().allMatch(need -> need == Needs.NOTHING);
  }

  /** The least that a stale role needs. */
  Needs of(Daemon daemon) {
    if (daemon.stale() == Needs.REFRESH && queuesNeedRestart) {
      return Needs.RESTART;
    }
    if (daemon.stale() != Needs.RESTART || !explainsAll || needs.contains(Needs.RESTART)) {
      return daemon.stale();
    }
    return daemon.role() == Role.RESOURCEMANAGER && needs.contains(Needs.REFRESH)
        ? Needs.REFRESH
        : Needs.NOTHING;
  }
}
