package dev.yarnmend.cluster;

import com.google.auto.value.AutoValue;

/** Where a value was set. */
@AutoValue
public abstract class Origin {
  /** What kind of place it is. */
  public enum Kind {
    /** Hadoop's or a manager's default, or no value at all. */
    DEFAULT,
    FILE,
    /** A Cloudera Manager parameter. */
    PARAMETER,
    /** A Cloudera Manager safety valve. */
    VALVE,
    /** An Ambari configuration type. */
    CONFIG,
    /** An Ambari config group's or a Cloudera role's override. */
    OVERRIDE,
    /** The ResourceManager's mutable scheduler store. */
    STORE
  }

  public abstract Kind kind();

  public abstract String name();

  /** The line, or 0 where there is none. */
  public abstract int line();

  public static Origin of(Kind kind, String name, int line) {
    return new AutoValue_Origin(kind, name, line);
  }

  public static Origin of(Kind kind, String name) {
    return of(kind, name, 0);
  }

  @Override
  public final String toString() {
    return name() + (line() > 0 ? ":" + line() : "");
  }
}
