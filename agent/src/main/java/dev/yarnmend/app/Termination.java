package dev.yarnmend.app;

import dev.yarnmend.target.FileSwap;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Turns SIGTERM into exit status 0, at once or when the work that must not be cut has returned. */
final class Termination implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final ReentrantLock busy = new ReentrantLock(true);
  private final Thread hook = new Thread(this::terminate, "termination");

  Termination() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @SuppressWarnings("LockNotBeforeTry") // The process ends with both locks held.
  private void terminate() {
    requested.countDown();
    busy.lock();
    FileSwap.RENAMING.lock();
    Runtime.getRuntime().halt(0);
  }

  boolean isRequested() {
    return requested.getCount() == 0;
  }

  /** Runs work that the process outlives. It should return soon once {@link #isRequested}. */
  void defer(Runnable work) {
    busy.lock();
    try {
      work.run();
    } finally {
      busy.unlock();
    }
  }

  /** Waits, and returns whether it is time to end. An interrupt counts as a request. */
  boolean await(Duration time) {
    try {
      return requested.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  @Override
  public void close() {
    if (!isRequested()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
