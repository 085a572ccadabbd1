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

  void sleep(Duration time);
}
