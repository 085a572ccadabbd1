package dev.yarnmend.target;

import static java.util.Collections.emptyList;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Notice;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One of our own targets. It answers release 0.1's methods from their successors. */
@Internal
public interface Connector extends Target {
  @Override
  default Optional<Manager> manager() {
    return Optional.empty();
  }

  @Override
  default List<Notice> remarks() {
    return emptyList();
  }

  @Deprecated
  @Override
  default void updateHold(Set<String> hold, Set<String> lift) {
    manager().ifPresent(manager -> manager.updateHold(hold, lift));
  }

  @Deprecated
  @Override
  default List<String> notices() {
    return Notice.released(remarks());
  }

  @Deprecated
  @Override
  default Optional<Fleet> fleet() {
    return manager().map(manager -> FleetAdapters.fleet(manager.roles()));
  }
}
