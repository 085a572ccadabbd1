package dev.yarnmend.target;

import dev.yarnmend.Internal;

/** The right to write a {@link Draft}. */
@Internal
public interface WriteAccess {
  /**
   * Claims the target for a write. It refuses, with the cause, when another run holds it or a write
   * would not be allowed: a read-only target, a missing right, an upgrade under way.
   */
  Target.Lock lock();
}
