package dev.yarnmend.target;

import dev.yarnmend.config.Change;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Writes that have been worked out but not made. */
public interface Draft {
  /** The target as it would be afterwards, read from the very text that would be written. */
  Snapshot after();

  /** What the journal needs to undo it. Empty when there is nothing to write. */
  default List<Change> changes() {
    return rewrites().stream()
        .flatMap(rewrite -> rewrite.changes().stream())
        .collect(Collectors.toList());
  }

  /** Each document before and after, for the diff and for Hadoop's own reading. */
  List<Rewrite> rewrites();

  /** What the operator should know before or after the write. */
  default List<String> warnings() {
    return Collections.emptyList();
  }

  /** Whether a server takes the write, and so may store it after yarnmend has stopped waiting. */
  default boolean isRemote() {
    return false;
  }

  /**
   * Values that the write sets only on its way, each from the value that belongs there. {@link
   * Snapshot#tidy} takes them away if the write stops half-way.
   */
  default List<Change> interim() {
    return Collections.emptyList();
  }

  /**
   * Writes, refusing if the target has changed since it was read. After a failure part-way, {@link
   * Snapshot#revert} of the changes restores it; an {@link Untouched} says that there is no need.
   * After an {@link UnknownOutcome}, changes may still arrive.
   *
   * @param note why, for the target's own history
   */
  void write(String note);
}
