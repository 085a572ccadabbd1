package dev.yarnmend.target;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A place that holds YARN's configuration: a folder, a manager, an export. */
public interface Target extends AutoCloseable {
  /** A lock that {@code close} releases. */
  interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** The same for every spelling of this target, and free of secrets: it names the journal. */
  String id();

  Snapshot read();

  /**
   * Claims the target for a write. It refuses, with the cause, when another run holds it or a write
   * would not be allowed: a read-only target, a missing right, an upgrade under way.
   */
  Lock lock();

  /**
   * Tells a manager's restart hook which rules were undone, and which have been fixed again. The
   * hook on a plain folder reads this from the journal instead. Every fix and undo calls it, even
   * with nothing to say, so that a copy of the hook's settings can be brought up to date.
   */
  default void updateHold(Set<String> hold, Set<String> lift) {}

  /**
   * What the operator should know about the target itself, such as that its restart hook did not
   * run.
   */
  default List<String> notices() {
    return Collections.emptyList();
  }

  /** The roles of the manager behind this target; empty for files. */
  default Optional<Fleet> fleet() {
    return Optional.empty();
  }

  @Override
  default void close() {}

  /**
   * Other marks by which this target is known after it was renamed, copied or named another way.
   * Holds are shared between targets that have one in common.
   */
  default Set<String> aliases() {
    return Collections.emptySet();
  }

  /** Whether every write is refused, as for an export. */
  default boolean isReadOnly() {
    return false;
  }
}
