package dev.yarnmend.cluster;

/** Who may apply a fix. */
public enum Safety {
  /** One right value that breaks nothing, or the operator asked for it. */
  SAFE,
  /** Probably right, but it changes behaviour. */
  UNSAFE,
  /** Policy, or outside configuration: never applied. */
  MANUAL;

  @Override
  public String toString() {
    return Named.of(this);
  }
}
