package dev.yarnmend.restart;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Needs;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A step whose command may have been sent, and whose roles have not been found healthy yet. */
@AutoValue
abstract class Attempt {
  /** What the manager has said about the command. */
  enum Status {
    /** Nothing: it was not sent yet, or the request or its reply was lost. */
    UNACKNOWLEDGED,
    /** It has a {@link #commandId} that can be polled. */
    ACCEPTED,
    ENDED_AT_ONCE
  }

  abstract Needs action();

  /**
   * For each role by id, when its process had started before the step: see {@link Health#started}.
   */
  abstract Map<String, Long> started();

  /** The nodes that were unhealthy before, and so may come back unhealthy. */
  abstract Set<String> unhealthy();

  /** How many nodes the ResourceManager had before its restart. */
  abstract int nodes();

  abstract Status status();

  /** Empty unless the status is ACCEPTED. */
  abstract String commandId();

  static Attempt of(Needs action, Map<String, Long> started, Set<String> unhealthy, int nodes) {
    return new AutoValue_Attempt(action, started, unhealthy, nodes, Status.UNACKNOWLEDGED, "");
  }

  /** After the manager's reply, which has no id for a command that ended at once. */
  final Attempt acknowledged(Optional<String> id) {
    return new AutoValue_Attempt(
        action(),
        started(),
        unhealthy(),
        nodes(),
        id.isPresent() ? Status.ACCEPTED : Status.ENDED_AT_ONCE,
        id.orElse(""));
  }
}
