package dev.yarnmend.restart;

import dev.yarnmend.config.Refusal;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Starts a run's bounded waits. */
final class Waiter {
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  private final Pacer pacer;
  private final RolloutListener listener;
  private final Duration limit;
  private final BooleanSupplier cutShort;

  /** Every wait ends after {@code limit}, or as soon as {@code cutShort} is true. */
  Waiter(Pacer pacer, RolloutListener listener, Duration limit, BooleanSupplier cutShort) {
    this.pacer = pacer;
    this.listener = listener;
    this.limit = limit;
    this.cutShort = cutShort;
  }

  /** One wait, whose polls grow further apart. */
  final class Wait {
    private final Duration start = pacer.elapsed();

    /** Pauses before the next poll, or returns false when the time is up. */
    boolean again(String reason) {
      Duration waited = pacer.elapsed().minus(start);
      if (waited.compareTo(limit) >= 0 || cutShort.getAsBoolean()) {
        return false;
      }
      pause(
          reason,
          Duration.ofMillis(
              Math.min(
                  LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, waited.toMillis() / 10))));
      return true;
    }
  }

  Wait start() {
    return new Wait();
  }

  void pause(String reason, Duration time) {
    listener.waiting(reason);
    pacer.sleep(time);
  }

  /** Repeats a read through an outage. A denial ends it at once, since waiting grants no right. */
  <T> T patiently(Supplier<T> read) {
    Wait wait = start();
    while (true) {
      try {
        return read.get();
      } catch (Refusal e) {
        if (e.failureKind() == Refusal.Kind.DENIED || !wait.again(e.reason())) {
          throw e;
        }
      }
    }
  }

  /** Waits until there is no obstacle, and refuses with the last one when the time is up. */
  void until(Supplier<Optional<String>> obstacles) {
    Wait wait = start();
    for (Optional<String> why = patiently(obstacles); why.isPresent(); why = patiently(obstacles)) {
      if (!wait.again(why.get())) {
        throw Refusal.conflict(why.get());
      }
    }
  }
}
