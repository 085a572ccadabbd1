package dev.yarnmend.target;

import dev.yarnmend.cluster.Needs;
import java.util.List;
import java.util.Optional;

/**
 * Release 0.1's name for {@link RoleControl}.
 *
 * @deprecated use that
 */
@Deprecated
public interface Fleet {
  /** As {@link RoleControl.Progress}. */
  enum Progress {
    RUNNING,
    DONE,
    FAILED
  }

  List<Daemon> daemons();

  String revision();

  Optional<String> obstacle();

  void requireRestartRight();

  Optional<String> submit(Needs action, List<Daemon> daemons, String label);

  Progress poll(String commandId);

  default Optional<String> whyFailed(String commandId) {
    return Optional.empty();
  }
}
