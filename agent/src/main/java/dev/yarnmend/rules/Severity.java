package dev.yarnmend.rules;

import dev.yarnmend.cluster.Named;

/** How bad a finding is, the worst first. */
public enum Severity {
  /** This fails on this cluster. */
  ERROR,
  /** Likely harm. */
  WARNING,
  /** Worth knowing. */
  NOTE;

  @Override
  public String toString() {
    return Named.of(this);
  }
}
