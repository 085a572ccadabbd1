package dev.yarnmend.harness;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The hosts of a cluster, as far as a stand-in manager's agents act on them. */
public interface Machines {
  /** One daemon's place. No two share a host. */
  record Node(Role role, String host) {}

  List<Node> nodes();

  /** What Hadoop's launcher would run, for a stand-in launcher to hand over to. */
  List<String> command(Node node, Path conf);

  /**
   * Stops the node's daemon and launches another without waiting for it, as a manager does. The
   * folder must stay, since containers read it.
   */
  void start(Node node, Path conf, Map<String, String> variables, List<?> command);

  default void start(Node node, Path conf) {
    start(node, conf, Map.of(), command(node, conf));
  }

  /** Sends SIGTERM and waits for the daemon's end. */
  void stop(Node node);

  boolean isRunning(Node node);

  /** Runs {@code yarn rmadmin -refreshQueues}. */
  Result refreshQueues(Path conf);
}
