package dev.yarnmend.target;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Refusal;
import java.util.function.Supplier;

/**
 * A write reached a server, and nothing says what became of it. The server may still store it, so a
 * reading that shows the old value proves nothing.
 */
@Internal
public final class UnknownOutcome extends Refusal {
  private static final long serialVersionUID = 1L;

  public UnknownOutcome(Refusal cause) {
    super(cause.reason() + "; the outcome of the write is unknown", cause);
  }

  /** Runs a reading that is to confirm a write. */
  public static <T> T unless(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Refusal e) {
      throw new UnknownOutcome(e);
    }
  }
}
