package dev.yarnmend.config;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a value as XML text, keeping whatever markup the old value's unchanged parts had. */
final class ValueText {
  private static final Pattern MARKUP =
      Pattern.compile("(?s)<!--.*?-->|<\\?.*?\\?>|<!\\[CDATA\\[|&([^;]+);");
  private static final int DIFF_LIMIT = 4_000;

  /** A piece of source text and the characters that it stands for. */
  private static final class Piece {
    final String source;
    final String meaning;
    final boolean inCdata;

    Piece(String source, String meaning, boolean inCdata) {
      this.source = source;
      this.meaning = meaning;
      this.inCdata = inCdata;
    }
  }

  private ValueText() {}

  static String content(String value, SourceText file) {
    return escape(value, file, false);
  }

  static String attribute(String value, SourceText file) {
    return escape(value, file, true);
  }

  private static String escape(String value, SourceText file, boolean attribute) {
    StringBuilder xml = new StringBuilder();
    for (int i = 0; i < value.length(); i += Character.charCount(value.codePointAt(i))) {
      int c = value.codePointAt(i);
      if ((c < ' ' && c != '\t' && c != '\n' && c != '\r')
          || c == 0xFFFE
          || c == 0xFFFF
          || (c >= 0xD800 && c <= 0xDFFF)) {
        throw new Refusal(String.format("the character U+%04X cannot be written in XML", c));
      } else if (c == '&' || c == '<' || c == '>') {
        xml.append(c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
      } else if (c == '\r'
          || !file.canEncode(c)
          || (attribute && (c < ' ' || c == '"' || c == '\''))) {
        xml.append("&#").append(c).append(';');
      } else if (c == '\n') {
        xml.append(file.newline());
      } else {
        xml.appendCodePoint(c);
      }
    }
    return xml.toString();
  }

  /** New content for a value element whose present content is {@code source}. */
  static String rewrite(String source, String from, String to, XmlDocument document) {
    if (source.equals(content(from, document.source()))) {
      return content(to, document.source());
    }
    List<Piece> pieces = split(source, document.entities);
    StringBuilder meaning = new StringBuilder();
    StringBuilder comments = new StringBuilder();
    for (Piece piece : pieces) {
      meaning.append(piece.meaning);
      comments.append(piece.source.startsWith("<!--") ? piece.source : "");
    }
    boolean mappable =
        !from.isEmpty()
            && from.contentEquals(meaning)
            && from.length() + to.length() < DIFF_LIMIT
            && !hasSurrogates(from + to)
            && (!source.contains("<![CDATA[") || fitsCdata(to, document.source()));
    return mappable
        ? merge(pieces, from, to, document.source())
        : comments + content(to, document.source());
  }

  private static boolean hasSurrogates(String text) {
    return text.codePointCount(0, text.length()) != text.length();
  }

  private static boolean fitsCdata(String value, SourceText file) {
    return !value.contains("]]")
        && !value.contains("\r")
        && value.chars().allMatch(file::canEncode);
  }

  private static List<Piece> split(String source, Map<String, String> entities) {
    List<Piece> pieces = new ArrayList<>();
    Matcher markup = MARKUP.matcher(source);
    boolean inCdata = false;
    int i = 0;
    while (i < source.length()) {
      Piece piece;
      if (inCdata && source.startsWith("]]>", i)) {
        inCdata = false;
        piece = new Piece("]]>", "", false);
      } else if (!inCdata && markup.region(i, source.length()).lookingAt()) {
        inCdata = markup.group().equals("<![CDATA[");
        piece =
            new Piece(
                markup.group(),
                markup.group(1) == null ? "" : entity(markup.group(1), entities),
                false);
      } else if (source.charAt(i) == '\r') {
        piece = new Piece(source.startsWith("\r\n", i) ? "\r\n" : "\r", "\n", inCdata);
      } else {
        piece = new Piece(source.substring(i, i + 1), source.substring(i, i + 1), inCdata);
      }
      pieces.add(piece);
      i += piece.source.length();
    }
    return pieces;
  }

  private static String entity(String name, Map<String, String> entities) {
    if (name.startsWith("#")) {
      boolean hex = name.startsWith("#x");
      return new String(
          Character.toChars(Integer.parseInt(name.substring(hex ? 2 : 1), hex ? 16 : 10)));
    }
    int builtIn = Arrays.asList("lt", "gt", "amp", "quot", "apos").indexOf(name);
    return builtIn >= 0
        ? "<>&\"'".substring(builtIn, builtIn + 1)
        : entities.getOrDefault(name, "&" + name + ";");
  }

  /** Walks the old pieces, keeping each one whose characters the new value leaves alone. */
  private static String merge(List<Piece> pieces, String from, String to, SourceText file) {
    String[] becomes = from.split("");
    String lead = "";
    for (AbstractDelta<String> delta :
        DiffUtils.diff(Arrays.asList(from.split("")), Arrays.asList(to.split(""))).getDeltas()) {
      int at = delta.getSource().getPosition();
      int size = delta.getSource().size();
      String added = String.join("", delta.getTarget().getLines());
      Arrays.fill(becomes, at, at + size, "");
      if (size > 0) {
        becomes[at] = added;
      } else if (at > 0) {
        becomes[at - 1] += added;
      } else {
        lead = added;
      }
    }
    becomes[0] = lead + becomes[0];
    StringBuilder xml = new StringBuilder();
    int next = 0;
    for (Piece piece : pieces) {
      String now =
          String.join("", Arrays.copyOfRange(becomes, next, next + piece.meaning.length()));
      next += piece.meaning.length();
      boolean kept = now.startsWith(piece.meaning);
      String added = kept ? now.substring(piece.meaning.length()) : now;
      xml.append(kept ? piece.source : "")
          .append(piece.inCdata ? added.replace("\n", file.newline()) : content(added, file));
    }
    return xml.toString();
  }
}
