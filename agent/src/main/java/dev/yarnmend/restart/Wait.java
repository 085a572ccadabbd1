package dev.yarnmend.restart;

import dev.yarnmend.report.RolloutProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** One bounded wait, whose polls grow further apart. */
final class Wait {
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  private final Pacer pacer;
  private final RolloutProgress progress;
  private final Instant start;
  private final Instant end;
  private final BooleanSupplier cutShort;

  Wait(Pacer pacer, RolloutProgress progress, Duration limit, BooleanSupplier cutShort) {
    this.cutShort = cutShort;
    this.pacer = pacer;
    this.progress = progress;
    this.start = pacer.now();
    this.end = start.plus(limit);
  }

  /** Pauses before the next poll, or returns false when the time is up. */
  boolean again(String reason) {
    Instant now = pacer.now();
    if (!now.isBefore(end) || cutShort.getAsBoolean()) {
      return false;
    }
    progress.waiting(reason);
    long tenth = Duration.between(start, now).toMillis() / 10;
    pacer.sleep(
        Duration.ofMillis(Math.min(LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, tenth))));
    return true;
  }
}
