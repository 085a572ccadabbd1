package dev.yarnmend.app;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Notice;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.target.Snapshot;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A change to make or to show. */
@Internal
public final class FixRequest {
  /** Makes the plan for a target as it is, under its lock. */
  public interface Planning {
    Plan plan(Snapshot snapshot, Inspector inspector, Consumer<Notice> tell);
  }

  final Planning planning;
  final @Nullable Path savePlan;
  private final boolean dryRun;

  /** With {@code savePlan}, the plan goes to that file and not to the target. */
  public FixRequest(Planning planning, boolean dryRun, @Nullable Path savePlan) {
    this.planning = planning;
    this.dryRun = dryRun;
    this.savePlan = savePlan;
  }

  boolean writes() {
    return !dryRun && savePlan == null;
  }
}
