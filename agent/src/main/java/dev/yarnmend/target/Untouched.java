package dev.yarnmend.target;

import dev.yarnmend.config.Refusal;

/**
 * A write was refused before anything of it was made. Nothing must then be taken back: a value that
 * equals ours is somebody else's.
 */
public final class Untouched extends Refusal {
  private static final long serialVersionUID = 1L;

  public Untouched(Refusal cause) {
    super(cause.reason(), cause);
  }

  /** Runs a part of a write that has changed nothing if it fails with a known outcome. */
  public static void unless(Runnable preparation) {
    try {
      preparation.run();
    } catch (UnknownOutcome e) {
      throw e;
    } catch (Refusal e) {
      throw new Untouched(e);
    }
  }
}
