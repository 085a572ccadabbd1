package dev.yarnmend.target;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Refusal;

/** Another run holds the target's lock, so the same request may succeed in a moment. */
@Internal
public final class LockHeld extends Refusal {
  private static final long serialVersionUID = 1L;

  LockHeld(String what) {
    super(
        Kind.CONFLICT,
        "another yarnmend run is changing " + what + "; try again when it has finished");
  }
}
