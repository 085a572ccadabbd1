package dev.yarnmend.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises secrets, so that they stay out of reports, plans and the journal. */
public final class Secrets {
  public static final String MASK = "[hidden]";

  private static final String[] WORDS = {
    "password",
    "passwd",
    "passphrase",
    "secret",
    "credential",
    "access.key",
    "accesskey",
    "access_key",
    "account.key",
    "private.key",
    "api.key",
    "apikey",
    "api_key",
    "encryption.key",
    "zk-auth",
    "zk.auth",
    ".sas."
  };
  private static final String[] ENDINGS = {".pass", ".pwd", "_pwd", ".token", "_token", "-token"};

  /** Keys that say where a secret is kept or how it is handled. */
  private static final String[] HARMLESS_ENDINGS = {
    "file", ".path", ".class", "provider", ".enabled", "-secs", "-fallback", ".queues", "capacity"
  };

  private Secrets() {}

  /** Compiled on first use, since a run that finds nothing masks nothing. */
  private static final class Patterns {
    static final Pattern INLINE =
        Pattern.compile(
            "(?i)((?:password|passwd|passphrase|secret|_token|access_?key|api_?key)[\\w.-]{0,40}=)(\"[^\"\\n"
                + "]*\"|'[^'\\n"
                + "]*'|[^\\s,<\"']+)|(://[^/\\s:@]{1,200}:)([^/\\s@]{1,200})(?=@)"
                + "|(digest:[^:\\s,]{1,200}:)([^\\s,<]+)");
    static final Pattern NAME =
        Pattern.compile("<name>([^<]*)</name>|\\bname\\s*=\\s*[\"']([^\"']*)");
    static final Pattern VALUE =
        Pattern.compile("(?s)<value[^>/]*>(.*?)</value>|\\bvalue\\s*=\\s*(?:\"([^\"]*)|'([^']*))");
  }

  /** Whether the whole value of this key is a secret. */
  public static boolean isSecretKey(String key) {
    String name = key.trim().toLowerCase(Locale.ROOT);
    if (name.startsWith("yarn.scheduler.capacity.root.")) {
      // A queue may have any name; only the last part names the property.
      name = name.substring(name.lastIndexOf('.'));
    }
    for (String ending : HARMLESS_ENDINGS) {
      if (name.endsWith(ending)) {
        return false;
      }
    }
    for (String word : WORDS) {
      if (name.contains(word)) {
        return true;
      }
    }
    for (String ending : ENDINGS) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the key is a secret's, or the value embeds one as {@code -Dx.password=y} does. */
  public static boolean holdsSecret(String key, @Nullable String value) {
    return value != null && (isSecretKey(key) || !mask(value).equals(value));
  }

  /** Hides the secrets embedded in free text. */
  public static String mask(String text) {
    if (text.indexOf('=') < 0
        && text.indexOf('@') < 0
        && !text.toLowerCase(Locale.ROOT).contains("digest:")) {
      return text;
    }
    return Patterns.INLINE.matcher(text).replaceAll("$1$3$5" + MASK);
  }

  /** Hides secrets in XML, those in comments too. Every line keeps its number. */
  public static String maskXml(String xml) {
    StringBuilder masked = new StringBuilder();
    int start = 0;
    while (start < xml.length()) {
      int next = xml.indexOf("<property", start + 1);
      int end = next < 0 ? xml.length() : next;
      String element = xml.substring(start, end);
      masked.append(mask(namesSecret(element) ? maskValues(element) : element));
      start = end;
    }
    return masked.toString();
  }

  private static boolean namesSecret(String element) {
    Matcher name = Patterns.NAME.matcher(element);
    while (name.find()) {
      if (isSecretKey(name.group(name.group(1) != null ? 1 : 2))) {
        return true;
      }
    }
    return false;
  }

  private static String maskValues(String element) {
    StringBuilder masked = new StringBuilder();
    Matcher value = Patterns.VALUE.matcher(element);
    int done = 0;
    while (value.find()) {
      int group = value.group(1) != null ? 1 : value.group(2) != null ? 2 : 3;
      masked
          .append(element, done, value.start(group))
          .append(value.group(group).replaceAll("[^\r\n]+", MASK));
      done = value.end(group);
    }
    return masked.append(element, done, element.length()).toString();
  }
}
