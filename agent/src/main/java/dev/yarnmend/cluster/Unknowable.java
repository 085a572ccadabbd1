package dev.yarnmend.cluster;

import dev.yarnmend.config.Refusal;

/** Something that a rule needs cannot be known. The engine lists the rule as not checked. */
public final class Unknowable extends Refusal {
  private static final long serialVersionUID = 1L;

  public Unknowable(String reason) {
    super(reason);
  }
}
