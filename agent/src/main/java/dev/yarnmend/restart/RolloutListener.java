package dev.yarnmend.restart;

import dev.yarnmend.Internal;

/** Hears how a rollout is getting on. */
@Internal
public interface RolloutListener {
  /** A step begins, with this many behind it and in all. */
  void step(int behind, int inAll, String text);

  /** What holds the rollout up; repeated at every poll. */
  void waiting(String reason);

  /** An event that should stay in view. */
  void say(String line);

  /** The run has ended. */
  void finish();
}
