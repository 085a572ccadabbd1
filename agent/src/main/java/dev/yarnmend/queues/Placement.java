package dev.yarnmend.queues;

import com.google.auto.value.AutoValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one submission lands, and why. */
@AutoValue
public abstract class Placement {
  /** The full path; null if the submission is rejected. */
  public abstract @Nullable String queue();

  /** Whether the queue is created for it. */
  public abstract boolean dynamic();

  /** The rule that decided; null if none did. */
  public abstract @Nullable String rule();

  /** What happened on the way, in order. */
  public abstract List<String> steps();

  static Placement of(
      @Nullable String queue, boolean dynamic, @Nullable PlacementRule rule, List<String> steps) {
    return new AutoValue_Placement(queue, dynamic, rule == null ? null : rule.toString(), steps);
  }
}
