package dev.yarnmend.target;

import dev.yarnmend.cluster.Needs;
import java.util.List;
import java.util.Optional;

/**
 * A manager's YARN and MapReduce roles, and its commands for them. No call grows with the number of
 * hosts.
 */
public interface Fleet {
  /** How a submitted command stands. */
  enum Progress {
    RUNNING,
    /** The manager has launched what it was asked to, which does not mean that it is healthy. */
    DONE,
    FAILED
  }

  /** Every role instance, clients included. */
  List<Daemon> daemons();

  /** A token that changes whenever the desired configuration that YARN's roles depend on does. */
  String revision();

  /**
   * Why nothing may be restarted now: an upgrade, paused too, or another command running on YARN.
   */
  Optional<String> obstacle();

  /** Refuses, naming the right, if this account may not restart roles. */
  void requireRestartRight();

  /**
   * Submits one command without waiting or retrying. RESTART also starts a role that is down.
   *
   * @param action REFRESH for ResourceManagers' queues, DEPLOY for clients, or RESTART
   * @param label what the manager shows for it, where it can
   * @return the command's id, or empty if it ended at once
   */
  Optional<String> submit(Needs action, List<Daemon> daemons, String label);

  Progress poll(String commandId);
}
