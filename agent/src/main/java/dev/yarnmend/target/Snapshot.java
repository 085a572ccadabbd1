package dev.yarnmend.target;

import static dev.yarnmend.cluster.ConfigFile.CAPACITY_SCHEDULER;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Change;
import java.util.List;
import java.util.Optional;

/** A target's content at one moment. Nothing here writes or sees later changes. */
public interface Snapshot {
  Cluster cluster();

  /** Works out the writes for these edits, or throws a {@link Refusal} that says why it cannot. */
  Draft edit(List<Edit> edits);

  /**
   * Works out the writes that take journalled changes back. One that never landed is passed over,
   * and one that someone has overwritten is refused.
   */
  Draft revert(List<Change> changes);

  /** Works out the writes that take away those {@link Draft#interim} values that are in place. */
  default Draft tidy(List<Change> interim) {
    return revert(interim);
  }

  /**
   * Where the operator named one file or one role of a folder: the whole folder, for all roles.
   * They read the same files, so a change is verified for them too.
   */
  default Optional<Snapshot> surroundings() {
    return Optional.empty();
  }

  /** Why this edit is less safe here than its rule believes. */
  default Optional<Objection> objection(Edit edit) {
    if (edit.file() == CAPACITY_SCHEDULER) {
      for (View view : cluster().views(edit)) {
        if (SchedulerStore.fileIsDead(view)) {
          return Optional.of(
              Objection.manual(
                  "the queues live in the "
                      + SchedulerStore.of(view)
                      + " store, so an edit to capacity-scheduler.xml would do nothing; make the"
                      + " change through the ResourceManager's scheduler-conf"));
        }
      }
    }
    return Optional.empty();
  }
}
