package dev.yarnmend.cluster;

import static dev.yarnmend.cluster.ConfigFile.CAPACITY_SCHEDULER;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What makes a change live, the least first. */
public enum Needs {
  NOTHING,
  /** The ResourceManager rereads its queues. */
  REFRESH,
  /** Clients get their configuration anew. */
  DEPLOY,
  RESTART;

  public static Needs of(Edit edit) {
    if (edit.file() == CAPACITY_SCHEDULER) {
      return REFRESH;
    }
    return edit.roles().equals(EnumSet.of(Role.CLIENT)) ? DEPLOY : RESTART;
  }

  public static Set<Needs> parse(List<String> names) {
    Set<Needs> needs = EnumSet.noneOf(Needs.class);
    names.forEach(name -> needs.add(Named.parse(Needs.class, name, "need")));
    return needs;
  }

  public Needs max(Needs other) {
    return compareTo(other) >= 0 ? this : other;
  }

  @Override
  public String toString() {
    return Named.of(this);
  }

  /** All that a fix takes: one that needs a restart may have to reach clients as well. */
  public static Set<Needs> withDeployment(Needs needs, List<Edit> edits) {
    Set<Needs> all = EnumSet.of(needs);
    if (edits.stream().anyMatch(edit -> edit.roles().contains(Role.CLIENT))) {
      all.add(DEPLOY);
    }
    all.remove(NOTHING);
    return all;
  }
}
