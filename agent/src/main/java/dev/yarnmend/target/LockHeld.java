package dev.yarnmend.target;

import dev.yarnmend.config.Refusal;

/** Another run holds the target's lock, so the same request may succeed in a moment. */
public final class LockHeld extends Refusal {
  private static final long serialVersionUID = 1L;

  LockHeld(String what) {
    super("another yarnmend run is changing " + what + "; try again when it has finished");
  }
}
