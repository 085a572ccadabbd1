package dev.yarnmend.connector.yarn;

import dev.yarnmend.Internal;

/** One entry of a daemon's {@code /conf} page. */
@Internal
public final class ServedProperty {
  public String key = "";
  public String value = "";

  /** The file that set it, or a word for some other source. */
  public String resource = "";

  public boolean isRedacted() {
    return value.equals("<redacted>") || value.equals("******");
  }

  /** Whether the daemon set it for itself. Hadoop 2 misspells the word. */
  boolean isSetByTheDaemon() {
    return resource.matches("programm?atically");
  }
}
