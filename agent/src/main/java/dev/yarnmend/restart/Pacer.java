package dev.yarnmend.restart;

import dev.yarnmend.config.Refusal;
import java.time.Duration;
import java.time.Instant;

/** Time, as a rollout sees it. */
public interface Pacer {
  Pacer REAL =
      new Pacer() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public Duration elapsed() {
          return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void sleep(Duration time) {
          try {
            Thread.sleep(time.toMillis());
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal("interrupted", e);
          }
        }
      };

  Instant now();

  /**
   * A reading of a clock that never jumps. Only the difference between two readings has a meaning.
   */
  default Duration elapsed() {
    return Duration.ofMillis(now().toEpochMilli());
  }

  void sleep(Duration time);
}
