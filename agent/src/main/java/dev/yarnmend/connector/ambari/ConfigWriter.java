package dev.yarnmend.connector.ambari;

import dev.yarnmend.config.Change;
import java.util.List;

/** Where a draft's changes are written: a server, or an agent's command file. */
interface ConfigWriter {
  /** Makes the changes to what was read as {@code before}, refusing if that has changed since. */
  void write(Configs before, List<Change> changes, String note);

  default boolean isRemote() {
    return false;
  }
}
