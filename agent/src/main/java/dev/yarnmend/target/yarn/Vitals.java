package dev.yarnmend.target.yarn;

import com.google.auto.value.AutoValue;

/** A daemon's own page of information. Times are milliseconds on its host's clock. */
@AutoValue
public abstract class Vitals {
  /** When the process started; 0 where the release does not say. */
  public abstract long started();

  /** For a NodeManager, a time that its present process's heartbeats carry at least. */
  public abstract long heartbeatsFrom();

  /** For a ResourceManager, ACTIVE, STANDBY or a state between. */
  public abstract String haState();

  public static Vitals of(long started, long heartbeatsFrom, String haState) {
    return new AutoValue_Vitals(started, heartbeatsFrom, haState);
  }

  public final boolean isActive() {
    return haState().equals("ACTIVE");
  }

  public final boolean isStandby() {
    return haState().equals("STANDBY");
  }
}
