package dev.yarnmend.target.http;

import dev.yarnmend.config.Refusal;

/** A server rejects a login that it accepted earlier in this command. */
public final class LoginExpired extends Refusal {
  private static final long serialVersionUID = 1L;

  public LoginExpired(Reply reply) {
    super(
        "the login has expired or was revoked: the server accepted it at first, but answered "
            + reply.request()
            + " with "
            + reply.status()
            + "; renew the password or the Kerberos ticket");
  }
}
