package dev.yarnmend.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the credentials inside a value or a message. A secret may hold any character, so each one
 * is taken to end only where its reader would end it, and in doubt later.
 */
final class EmbeddedSecrets {
  private static final Pattern MARK =
      Pattern.compile(
          "(?<![\\w.-])(?<name>[\\w.-]+)(?:\\s{0,3}=\\s{0,3}|\"\\s{0,3}:\\s{0,3})"
              + "|(?<![\\w.-])(?<flag>--?(?:[\\w.]+-){0,5}(?i:passw(?:or)?d|passphrase|secret|token|(?:key|store)?pass|pwd|api-?key))\\s+(?!-)"
              + "|(?<url>://)|(?i:(?<digest>digest:)[^:\\s,]*:|(?<login>:oracle:\\w+:[^/@\\s]+/|(?<==)[\\w.-]+:(?!//)(?=\\S{1,256}@[\\w.-]+:\\d{2,5}\\b))|authorization\\s?:\\s?\\w+"
              + " )");

  /** Names that are a secret's only in the parameters of a URL or a connection string. */
  private static final Pattern PARAMETER = Pattern.compile("(?i)sig|key|auth");

  /** Matches a name whose words have been parted by dots, in lower case. */
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?:.*\\.)?(?:pass|pwd|token|signature|credentials?|(?:key|store)pass|(?:api|access|account|private|encryption)\\.?key)");

  private static final Pattern NEXT_ITEM =
      Pattern.compile(",\\s*(?:[A-Z_][A-Z\\d_]*|[a-z]+_\\w+)=(?![=,]|$)");
  private static final Pattern SWITCH = Pattern.compile("(?:true|false)(?=$|\\s|,\\s*\\w+=)");
  private static final Pattern NEXT_IDENTITY =
      Pattern.compile(",\\s*(?:digest|sasl|world|auth|ip):");

  private static final Pattern PORT =
      Pattern.compile("(?:\\d{1,5}|\\$?\\{[^@\\s/]*})(?:[/,;:\\s'\")]|$)");

  /** Bounds each search, so that the time stays linear in the text. */
  private static final int LONGEST_URL = 4096;

  private final String text;
  private final String replacement;

  /** In a message, a secret that has been replaced already does not take the rest of it along. */
  private final boolean message;

  private EmbeddedSecrets(String text, String replacement, boolean message) {
    this.text = text;
    this.replacement = replacement;
    this.message = message;
  }

  static String replace(String text, String replacement, boolean message) {
    return new EmbeddedSecrets(text, replacement, message).replaced();
  }

  private String replaced() {
    StringBuilder result = new StringBuilder();
    Matcher mark = MARK.matcher(text);
    int done = 0;
    for (int from = 0; mark.find(from); ) {
      int start = mark.group("url") == null ? mark.end() : passwordStart(mark.end());
      int end =
          start < 0 || (message && text.startsWith(replacement, start)) ? -1 : end(mark, start);
      if (end > start) {
        result.append(text, done, start).append(replacement);
        done = end;
      }
      from = Math.max(mark.end(), end);
    }
    return result.append(text, done, text.length()).toString();
  }

  /** Where the secret ends; not after its start if there is none. */
  private int end(Matcher mark, int start) {
    String name = mark.group("name");
    if (mark.group("url") != null || mark.group("login") != null) {
      return hostStart(start) - 1;
    }
    if (mark.group("digest") != null) {
      return next(NEXT_IDENTITY, start);
    }
    if (name != null
        && (!namesSecret(name, mark.start())
            || SWITCH.matcher(text).region(start, text.length()).lookingAt())) {
      return -1;
    }
    int word = mark.start();
    while (word > Math.max(0, mark.start() - LONGEST_URL)
        && !Character.isWhitespace(text.charAt(word - 1))) {
      word--;
    }
    // A shell ends an option at a blank. Hadoop ends an item of an environment list at the next
    // one.
    boolean quoted = text.startsWith("\"-", word) || text.startsWith("'-", word);
    if (quoted || text.charAt(word) == '-') {
      return wordEnd(quoted ? word : start, start);
    }
    return next(
        NEXT_ITEM,
        isQuote(start) ? Math.max(start, text.indexOf(text.charAt(start), start + 1)) : start);
  }

  private boolean namesSecret(String name, int at) {
    if (at > 0 && "?&;\"".indexOf(text.charAt(at - 1)) >= 0 && PARAMETER.matcher(name).matches()) {
      return true;
    }
    String words =
        name.replaceFirst("^-D", "")
            .replaceAll("(?<=[a-z])(?=[A-Z])|[-_]+", ".")
            .toLowerCase(Locale.ROOT);
    // The shell's PWD is a folder, and a name that only mentions credentials says how to get them.
    return (SECRET_NAME.matcher(words).matches()
            && !(name.equals("PWD") && !text.startsWith(";", at - 1)))
        || (Secrets.isSecretKey(name) && !words.contains("credential"));
  }

  private boolean isQuote(int at) {
    return text.startsWith("\"", at) || text.startsWith("'", at);
  }

  /** The first blank from {@code least} on that is neither quoted nor escaped. */
  private int wordEnd(int from, int least) {
    int at = from;
    while (at < text.length() && (at < least || !Character.isWhitespace(text.charAt(at)))) {
      at =
          1
              + (text.charAt(at) == '\\'
                  ? at + 1
                  : isQuote(at) ? Math.max(at, text.indexOf(text.charAt(at), at + 1)) : at);
    }
    return Math.min(at, text.length());
  }

  /** After the user's name in a URL, or -1. On the web, a lone name before the host is a token. */
  private int passwordStart(int authority) {
    int at = authority;
    int sign = -1;
    for (; at < text.length() && ":/[, \t\r\n".indexOf(text.charAt(at)) < 0; at++) {
      sign = text.charAt(at) == '@' ? at : sign;
    }
    if (text.startsWith(":", at) && hostStart(at + 1) > 0) {
      return at + 1;
    }
    boolean web =
        text.regionMatches(true, authority - 7, "http", 0, 4)
            || text.regionMatches(true, authority - 8, "https", 0, 5);
    return web && sign >= 0 ? authority : -1;
  }

  /**
   * After the last at sign of the URL, or 0. What looks like a port is a password only if that sign
   * comes in the same word, and before any other URL.
   */
  private int hostStart(int password) {
    boolean port = PORT.matcher(text).region(password, text.length()).lookingAt();
    int found = 0;
    for (int at = password; at < Math.min(text.length(), password + LONGEST_URL); at++) {
      char c = text.charAt(at);
      boolean blank = Character.isWhitespace(c);
      if (blank
          ? port || text.startsWith("-", at + 1)
          : text.startsWith("://", at) && (port || found > 0)) {
        break;
      }
      found = c == '@' ? at + 1 : found;
    }
    return found;
  }

  private int next(Pattern pattern, int from) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find(from) ? matcher.start() : text.length();
  }
}
