package dev.yarnmend.rules.property;

import dev.yarnmend.catalogue.Property;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Values;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What each of Hadoop's parsers accepts. */
final class Syntax {
  private static final String[] TIME_UNITS = {"ns", "us", "ms", "s", "m", "h", "d"};

  private Syntax() {}

  /** What the value should have been, or null if it is that. */
  static @Nullable String expected(Property.Type type, String written, boolean windows) {
    String value = written.trim();
    switch (type) {
      case INT:
        Long number = Values.whole(value);
        return number == null
            ? "a whole number"
            : number.intValue() == number.longValue()
                ? null
                : "a whole number up to " + Integer.MAX_VALUE;
      case LONG:
        return Values.whole(value) == null ? "a whole number" : null;
      case FLOAT:
        return Values.decimal(value) == null ? "a number" : null;
      case DURATION:
        return isDuration(value)
            ? null
            : "a whole number, alone or with a unit such as ms, s, m or h";
      case ADDRESS:
        return isAddress(value)
            ? null
            : "host:port, with a port up to 65535 and only letters, digits, dots and hyphens in the"
                + " host";
      case HOST:
        return value.isEmpty() || isAddress(value + ":1")
            ? null
            : "a host without a port, of letters, digits, dots and hyphens";
      case QUORUM:
        return isQuorum(value) ? null : "a list of host:port between commas";
      case FOLDERS:
        return windows || areLocalFolders(value) ? null : "a list of local folders between commas";
      case PATH:
        return windows || isPath(written) ? null : "a path or URI";
      case PERMISSION:
        return written.matches("\\s*\\+?[01]?[0-7]{3}\\s*|\\s*([ugoa]*[+=-]+[rwxt]*[,\\s]*)+")
            ? null
            : "a file mode such as 750";
      default:
        return null;
    }
  }

  private static boolean isDuration(String value) {
    for (String unit : TIME_UNITS) {
      if (value.toLowerCase(Locale.ROOT).endsWith(unit)) {
        return Values.whole(value.substring(0, value.length() - unit.length())) != null;
      }
    }
    return Values.whole(value) != null;
  }

  /** As NetUtils.createSocketAddr, which leaves the work to URI. */
  private static boolean isAddress(String value) {
    boolean hasScheme = value.contains("://");
    try {
      URI uri = new URI(hasScheme ? value : "any://" + value);
      return uri.getHost() != null
          && uri.getPort() <= 65535
          && (hasScheme || uri.getPath().isEmpty());
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static boolean isQuorum(String value) {
    if (value.contains(";") || value.contains("://")) {
      return false;
    }
    int root = value.indexOf('/');
    for (String server : Lists.trimmed(root < 0 ? value : value.substring(0, root))) {
      Address address = Address.of(server);
      Long port = address.port.isEmpty() ? Long.valueOf(2181) : Values.whole(address.port);
      if (port == null || port < 0 || port > 65535 || address.host.contains(" ")) {
        return false;
      }
    }
    return true;
  }

  private static boolean areLocalFolders(String value) {
    for (String folder : Lists.trimmed(value)) {
      String scheme = schemeOf(folder);
      if (scheme != null && !(scheme.equals("file") && isPath(folder))) {
        return false;
      }
    }
    return true;
  }

  /**
   * As Hadoop's Path: a colon before the first slash ends a scheme, which an absolute path must
   * follow.
   */
  private static boolean isPath(String value) {
    String scheme = schemeOf(value);
    return scheme == null
        || (scheme.matches("[A-Za-z][A-Za-z0-9+.-]*")
            && value.startsWith("/", scheme.length() + 1));
  }

  private static @Nullable String schemeOf(String path) {
    int colon = path.indexOf(':');
    int slash = path.indexOf('/');
    return colon >= 0 && (slash < 0 || colon < slash) ? path.substring(0, colon) : null;
  }
}
