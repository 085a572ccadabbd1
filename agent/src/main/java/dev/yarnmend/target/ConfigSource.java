package dev.yarnmend.target;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Notice;
import java.util.List;
import java.util.Set;

/** A place from which YARN's configuration can be read. */
@Internal
public interface ConfigSource extends AutoCloseable {
  /** The same for every spelling of this place, and free of secrets: it names the journal. */
  String id();

  Snapshot read();

  /**
   * Other marks by which it is known after it was renamed, copied or named another way. Holds are
   * shared between places that have one in common.
   */
  default Set<String> aliases() {
    return emptySet();
  }

  /** Whether every write is refused, as for an export. */
  default boolean isReadOnly() {
    return false;
  }

  /**
   * Whether the operator named a running cluster, so that its daemons may be asked for evidence.
   */
  default boolean isLive() {
    return false;
  }

  /** What the operator should know about the place itself, such as that its hook did not run. */
  default List<Notice> remarks() {
    return emptyList();
  }

  @Override
  default void close() {}
}
