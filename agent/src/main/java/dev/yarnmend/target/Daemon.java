package dev.yarnmend.target;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;

/** One role on one host, as its manager sees it. */
@AutoValue
public abstract class Daemon {
  /** Only a running role is restarted. A client counts as running unless it is in maintenance. */
  public enum State {
    RUNNING,
    STOPPED,
    DECOMMISSIONED,
    MAINTENANCE
  }

  /** Unique within the cluster, and what the manager needs to address it. */
  public abstract String id();

  public abstract Role role();

  public abstract String host();

  public abstract State state();

  /** What the manager says it takes to bring it up to date; NOTHING when it is fresh. */
  public abstract Needs stale();

  public static Daemon of(String id, Role role, String host, State state, Needs stale) {
    return new AutoValue_Daemon(id, role, host, state, stale);
  }

  @Override
  public final String toString() {
    return role() + " on " + host();
  }
}
