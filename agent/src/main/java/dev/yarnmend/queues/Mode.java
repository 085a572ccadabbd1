package dev.yarnmend.queues;

import dev.yarnmend.cluster.Named;

/** How a capacity is given. */
public enum Mode {
  PERCENTAGE,
  WEIGHT,
  ABSOLUTE,
  /** Differently for memory and cores, or, for root, by children that differ. */
  MIXED;

  @Override
  public String toString() {
    return Named.of(this);
  }
}
