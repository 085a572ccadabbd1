package dev.yarnmend.connector.ambari;

import dev.yarnmend.config.Change;
import java.util.List;

/** What takes a draft's writes: a server, or a command file. */
interface Store {
  /** Makes the changes to what was read as {@code before}, refusing if that has changed since. */
  void write(Configs before, List<Change> changes, String note);

  default boolean isRemote() {
    return false;
  }
}
