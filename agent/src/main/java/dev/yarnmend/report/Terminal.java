package dev.yarnmend.report;

import dev.yarnmend.rules.Severity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text for people: values stay inert, and colour appears only where it is wanted. */
public final class Terminal {
  public static final Terminal PLAIN = new Terminal(false);

  private final boolean colour;

  private Terminal(boolean colour) {
    this.colour = colour;
  }

  /** Colour on a terminal, unless NO_COLOR is set. The launcher says whether stdout is one. */
  public static Terminal detect(Map<String, String> environment) {
    return new Terminal(
        isInteractive()
            && environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM")));
  }

  public static boolean isInteractive() {
    return Boolean.getBoolean("yarnmend.terminal");
  }

  /**
   * One line that cannot move the cursor or pass for another: control characters become escapes.
   */
  public static String inert(String text) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (c == '\n' || c == '\r' || c == '\t') {
        line.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else if (Character.isISOControl(c) || reorders) {
        line.append(String.format("\\u%04x", (int) c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }

  /** A value on one line, in quotes where its white space would not show. */
  public static String value(@Nullable String value) {
    if (value == null) {
      return "(unset)";
    }
    return value.trim().equals(value) ? inert(value) : "\"" + inert(value) + "\"";
  }

  public boolean hasColour() {
    return colour;
  }

  String of(Severity severity, String text) {
    return paint(
        severity == Severity.ERROR ? "1;31" : severity == Severity.WARNING ? "1;33" : "1;36", text);
  }

  String bold(String text) {
    return paint("1", text);
  }

  String removed(String text) {
    return paint("31", text);
  }

  String added(String text) {
    return paint("32", text);
  }

  private String paint(String code, String text) {
    return colour ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
