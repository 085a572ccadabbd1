package dev.yarnmend.target;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Safety;

/** A target's reason to lower the safety of an edit. */
@AutoValue
public abstract class Objection {
  public abstract Safety safety();

  public abstract String reason();

  /** The edit cannot be written here, and must be made by hand. */
  public static Objection manual(String reason) {
    return of(Safety.MANUAL, reason);
  }

  public static Objection of(Safety safety, String reason) {
    return new AutoValue_Objection(safety, reason);
  }
}
