package dev.yarnmend.config;

import dev.yarnmend.Internal;

/** Keeps text from being read as XML or HTML. */
@Internal
public final class Markup {
  private Markup() {}

  /** For an element's content. */
  public static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** For an attribute in double quotes. */
  public static String escapeQuoted(String text) {
    return escape(text).replace("\"", "&quot;");
  }
}
