package dev.yarnmend.rules;

import dev.yarnmend.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The blanks and invisible characters that come with text pasted from a web page or a document.
 * Hadoop trims none of them, even where it trims white space.
 */
@Internal
public final class Blanks {
  /** Fillers and joiners that Unicode counts as letters, marks or symbols, though none shows. */
  private static final String FILLERS = "\u034f\u115f\u1160\u2800\u3164\uffa0";

  private Blanks() {}

  /** A blank outside ASCII, such as the no-break space. */
  private static boolean isWide(int c) {
    return c > 127 && (c == 0x85 || Character.isSpaceChar(c));
  }

  private static boolean isInvisible(int c) {
    return c >= 127
        && !isWide(c)
        && (Character.getType(c) == Character.FORMAT
            || Character.isISOControl(c)
            || (c >= 0xfe00 && c <= 0xfe0f)
            || FILLERS.indexOf(c) >= 0);
  }

  /** The first such character in the text, as {@code U+00A0}; null if it has none. */
  public static @Nullable String firstIn(String text) {
    for (int i = 0; i < text.length(); i++) {
      int c = text.codePointAt(i);
      if (isWide(c) || isInvisible(c)) {
        return String.format("U+%04X", c);
      }
    }
    return null;
  }

  /** The text as it looks: each such blank is a space, and what is invisible is gone. */
  public static String plain(String text) {
    if (firstIn(text) == null) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    text.codePoints()
        .filter(c -> !isInvisible(c))
        .forEach(c -> plain.appendCodePoint(isWide(c) ? ' ' : c));
    return plain.toString();
  }

  /** The text without any kind of padding at its ends. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (end > start && isPadding(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static boolean isPadding(int c) {
    return c <= ' ' || isWide(c) || isInvisible(c);
  }

  /**
   * One item without its padding and its invisible characters. Inside text that is not ASCII they
   * stay, since some scripts spell with them.
   */
  public static String clean(String item) {
    String trimmed = trim(item);
    if (firstIn(trimmed) == null) {
      return trimmed;
    }
    StringBuilder visible = new StringBuilder();
    trimmed.codePoints().filter(c -> !isInvisible(c)).forEach(visible::appendCodePoint);
    return visible.chars().allMatch(c -> c < 127 || isWide(c)) ? visible.toString() : trimmed;
  }

  /** For a message: what the padding in the text is. */
  public static String describe(String text) {
    String pasted = firstIn(text);
    return pasted == null ? "white space" : "pasted character " + pasted;
  }
}
