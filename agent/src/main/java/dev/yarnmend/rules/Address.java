package dev.yarnmend.rules;

import dev.yarnmend.cluster.View;
import java.util.Locale;

/** A host with or without a port, from an address or URL. Nothing is resolved. */
public final class Address {
  /** As written; empty where there is none. */
  public final String host;

  /** As written; empty where there is none. */
  public final String port;

  private Address(String host, String port) {
    this.host = host;
    this.port = port;
  }

  public static Address of(View view, String key) {
    return of(view.get(key, ""));
  }

  public static Address of(String value) {
    String text = value.trim();
    int scheme = text.indexOf("://");
    text = scheme < 0 ? text : text.substring(scheme + 3);
    int slash = text.indexOf('/');
    text = slash < 0 ? text : text.substring(0, slash);
    text = text.substring(text.lastIndexOf('@') + 1);
    int colon = text.lastIndexOf(':');
    return colon <= text.lastIndexOf(']')
        ? new Address(text, "")
        : new Address(text.substring(0, colon), text.substring(colon + 1));
  }

  /** Java also takes {@code 0} and {@code 0.0} for it. */
  public boolean isWildcard() {
    return host.matches("0+(\\.0+){0,3}|\\[[0:]+\\]");
  }

  public boolean isLoopback() {
    return host.startsWith("127.") || host.equals("[::1]") || shortName().equals("localhost");
  }

  /** Whether it names one machine in a way that others could use. */
  public boolean isRoutable() {
    return !host.isEmpty()
        && !isWildcard()
        && !isLoopback()
        && !host.contains("{")
        && !host.contains("%");
  }

  public boolean isNumeric() {
    return host.startsWith("[") || (!host.isEmpty() && Values.whole(host.replace(".", "")) != null);
  }

  /** The name without its domain, in lower case, by which two spellings of a host compare equal. */
  public String shortName() {
    int dot = host.indexOf('.');
    return (dot < 0 || isNumeric() ? host : host.substring(0, dot)).toLowerCase(Locale.ROOT);
  }

  /** The same port on another host. */
  public String on(String otherHost) {
    return port.isEmpty() ? otherHost : otherHost + ":" + port;
  }

  @Override
  public String toString() {
    return on(host);
  }
}
