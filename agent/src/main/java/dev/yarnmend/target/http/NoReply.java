package dev.yarnmend.target.http;

import dev.yarnmend.config.Refusal;

/** A request got no answer, so a write may or may not have landed. */
public final class NoReply extends Refusal {
  private static final long serialVersionUID = 1L;

  public NoReply(String message) {
    super(Kind.UNAVAILABLE, message);
  }

  public NoReply(String message, Throwable cause) {
    super(Kind.UNAVAILABLE, message, cause);
  }
}
