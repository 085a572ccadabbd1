package dev.yarnmend.cluster;

import com.google.auto.value.AutoValue;

/** An amount of memory and virtual cores. */
@AutoValue
public abstract class Resources {
  public static final Resources NONE = of(0, 0);

  /** In MB. */
  public abstract long memory();

  public abstract long vcores();

  public static Resources of(long memory, long vcores) {
    return new AutoValue_Resources(memory, vcores);
  }

  public final boolean isNone() {
    return memory() == 0 && vcores() == 0;
  }

  public final Resources plus(Resources other) {
    return of(memory() + other.memory(), vcores() + other.vcores());
  }

  /** As an absolute capacity is written. */
  @Override
  public final String toString() {
    return "[memory=" + memory() + ",vcores=" + vcores() + "]";
  }
}
