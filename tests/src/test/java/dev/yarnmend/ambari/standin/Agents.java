package dev.yarnmend.ambari.standin;

/** What carries out tasks on the hosts. */
public interface Agents {
  /** Every task succeeds at once, and every daemon runs. */
  Agents IDEAL = (command, instance) -> true;

  /** Returns whether the task succeeded. */
  boolean run(String command, Instance instance);

  default boolean isRunning(Instance instance) {
    return true;
  }
}
