package dev.yarnmend.target.http;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Refusal;

/** A server rejects a login that it accepted earlier in this command. */
@Internal
public final class LoginExpired extends Refusal {
  private static final long serialVersionUID = 1L;

  public LoginExpired(Reply reply) {
    super(
        Kind.DENIED,
        "the login has expired or was revoked: the server accepted it at first, but answered "
            + reply.request()
            + " with "
            + reply.status()
            + "; renew the password or the Kerberos ticket");
  }
}
