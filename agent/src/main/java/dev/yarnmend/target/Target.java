package dev.yarnmend.target;

import static java.util.Collections.emptyList;

import dev.yarnmend.config.Notice;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A place that holds YARN's configuration: a folder, a manager, an export. An implementation
 * written for release 0.1 overrides the deprecated methods, and their successors follow from those.
 * Our own go the other way, as a {@link Connector}.
 */
public interface Target extends ConfigSource, WriteAccess {
  /** A lock that {@code close} releases. */
  interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** Empty for files. */
  default Optional<Manager> manager() {
    return fleet().map(fleet -> FleetAdapters.manager(this, fleet));
  }

  @Override
  default List<Notice> remarks() {
    return Notice.fromReleased(notices());
  }

  /**
   * @deprecated use {@link Manager#updateHold}
   */
  @Deprecated
  default void updateHold(Set<String> hold, Set<String> lift) {}

  /**
   * @deprecated use {@link #remarks}
   */
  @Deprecated
  default List<String> notices() {
    return emptyList();
  }

  /**
   * @deprecated use {@link Manager#roles}
   */
  @Deprecated
  default Optional<Fleet> fleet() {
    return Optional.empty();
  }
}
