package dev.yarnmend.target.http;

import dev.yarnmend.config.Refusal;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;

/** Answers a server's Negotiate challenge from the ticket cache or a keytab. */
final class Spnego {
  private Spnego() {}

  /**
   * The Authorization header for a host. It logs in each time, so that a long run outlives its
   * tickets.
   */
  static String header(Login login, String host) {
    try {
      LoginContext context = new LoginContext("yarnmend", new Subject(), null, jaas(login));
      context.login();
      byte[] token =
          Subject.doAs(context.getSubject(), (PrivilegedExceptionAction<byte[]>) () -> token(host));
      return "Negotiate " + Base64.getEncoder().encodeToString(token);
    } catch (LoginException e) {
      throw new Refusal(
          host
              + " asks for Kerberos, and "
              + (login.keytab() == null
                  ? "there is no ticket; run kinit, or give --keytab and --principal"
                  : "the login as "
                      + login.principal()
                      + " from "
                      + login.keytab()
                      + " failed: "
                      + String.valueOf(e.getMessage()).trim()),
          e);
    } catch (PrivilegedActionException e) {
      throw new Refusal(
          "Kerberos gave no ticket for HTTP/" + host + ": " + e.getException().getMessage(), e);
    }
  }

  private static byte[] token(String host) throws GSSException {
    GSSManager manager = GSSManager.getInstance();
    GSSName service = manager.createName("HTTP@" + host, GSSName.NT_HOSTBASED_SERVICE);
    GSSContext context =
        manager.createContext(
            service, KerberosUtil.GSS_SPNEGO_MECH_OID, null, GSSContext.DEFAULT_LIFETIME);
    try {
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }

  private static Configuration jaas(Login login) {
    Map<String, String> options = new HashMap<>();
    options.put("doNotPrompt", "true");
    options.put("refreshKrb5Config", "true");
    options.put(login.keytab() == null ? "useTicketCache" : "useKeyTab", "true");
    if (login.keytab() != null) {
      options.put("keyTab", String.valueOf(login.keytab()));
    }
    if (login.principal() != null) {
      options.put("principal", login.principal());
    }
    return new Configuration() {
      @Override
      public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
        return new AppConfigurationEntry[] {
          new AppConfigurationEntry(
              KerberosUtil.getKrb5LoginModuleName(),
              AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
              options)
        };
      }
    };
  }
}
