package dev.yarnmend.cli;

import dev.yarnmend.config.Dialect;
import dev.yarnmend.config.XmlDocument;
import dev.yarnmend.rules.RuleSet;
import java.nio.file.Paths;

/**
 * Loads the rules and the XML parser on a second core while picocli builds its model. On a cold JVM
 * each takes about a third of a check's time.
 */
final class Preload extends Thread implements Thread.UncaughtExceptionHandler {
  private Preload() {
    setDaemon(true);
    // Whatever fails here fails again in the command, which reports it.
    setUncaughtExceptionHandler(this);
  }

  static Preload begin() {
    Preload preload = new Preload();
    preload.start();
    return preload;
  }

  @Override
  public void run() {
    XmlDocument.empty(Paths.get("empty.xml"), Dialect.STREAM_3);
    RuleSet.builtIn().all();
  }

  /** The command must wait for this, so that no two threads initialise the same classes. */
  void await() {
    try {
      join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {}
}
