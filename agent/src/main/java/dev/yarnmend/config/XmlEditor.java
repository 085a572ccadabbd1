package dev.yarnmend.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Splices changes into one document's text; every other character stays as it was. */
public final class XmlEditor {
  private static final class Splice {
    final int start;
    final int end;
    final String text;

    Splice(int start, int end, String text) {
      this.start = start;
      this.end = end;
      this.text = text;
    }
  }

  private final XmlDocument document;
  private final String text;
  private final String newline;
  private final List<Splice> splices = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final StringBuilder appended = new StringBuilder();

  public XmlEditor(XmlDocument document) {
    this.document = document;
    this.text = document.text();
    this.newline = document.source().newline();
  }

  /** Gives an existing definition another value. */
  void replace(Definition definition, String value) {
    String old = text.substring(definition.valueStart, definition.valueEnd);
    String written;
    if (definition.form == Definition.Form.ATTRIBUTE) {
      written = ValueText.attribute(value, document.source());
    } else if (definition.form == Definition.Form.CONTENT) {
      written =
          ValueText.rewrite(old, definition.value == null ? "" : definition.value, value, document);
    } else {
      written = "<value>" + ValueText.content(value, document.source()) + "</value>";
    }
    splice(definition.valueStart, definition.valueEnd, written);
    // A comment inside the value may hold a secret. Without the text, an undo edits the value back.
    changes.add(
        hasSecret(old)
            ? Change.of(place(), definition.name(), definition.value, value)
            : Change.of(place(), definition.name(), definition.value, value, old, written, -1));
  }

  /** Adds a property at the end, laid out like the file's last one. */
  void add(String name, String value) {
    String indent = "  ";
    String inner = newline + "    ";
    if (!document.definitions.isEmpty()) {
      Definition model = document.definitions.get(document.definitions.size() - 1);
      int lineStart = model.start < 0 ? -1 : blankBefore(model.start);
      indent = lineStart < 0 ? indent : text.substring(lineStart, model.start);
      int field = model.start < 0 ? -1 : text.indexOf('<', model.start + 1);
      int fieldLine = field < 0 || field >= model.end ? -1 : blankBefore(field);
      inner = fieldLine < 0 ? "" : newline + text.substring(fieldLine, field);
    }
    String element =
        "<property>"
            + inner
            + "<name>"
            + ValueText.content(name, document.source())
            + "</name>"
            + inner
            + "<value>"
            + ValueText.content(value, document.source())
            + "</value>"
            + (inner.isEmpty() ? "" : newline + indent)
            + "</property>";
    String written =
        rootIsEmptyTag() || blankBefore(document.rootClose) >= 0
            ? indent + element + newline
            : element;
    append(written);
    changes.add(Change.of(place(), name, null, value, "", written, -1));
  }

  /** Removes a definition, with its line where it has one to itself. */
  void remove(Definition definition) {
    if (definition.start < 0) {
      throw new Refusal(
          definition.name()
              + " comes from an XML entity of "
              + place()
              + " and must be removed there by hand");
    }
    int start = definition.start;
    int end = definition.end;
    if (hasSecret(text.substring(start, end))) {
      throw Refusal.unsafe(
          "the element of "
              + definition.name()
              + " in "
              + place()
              + " holds a secret, which must not reach the journal; remove it by hand");
    }
    int lineStart = blankBefore(start);
    if (lineStart >= 0 && text.startsWith(newline, end)) {
      start = lineStart;
      end += newline.length();
    }
    splice(start, end, "");
    changes.add(
        Change.of(
            place(),
            definition.name(),
            definition.value,
            null,
            text.substring(start, end),
            "",
            start));
  }

  void splice(int start, int end, String replacement) {
    splices.add(new Splice(start, end, replacement));
  }

  void append(String element) {
    if (appended.length() == 0 && rootIsEmptyTag()) {
      changes.add(Change.of(place(), null, null, null, "/>", openedRoot(""), -1));
    }
    appended.append(element);
  }

  public List<Change> changes() {
    return Collections.unmodifiableList(changes);
  }

  public XmlDocument original() {
    return document;
  }

  /** The edited document, parsed afresh. */
  public XmlDocument result() {
    List<Splice> all = new ArrayList<>(splices);
    if (appended.length() > 0 && rootIsEmptyTag()) {
      all.add(
          new Splice(document.rootClose, document.rootClose + 2, openedRoot(appended.toString())));
    } else if (appended.length() > 0) {
      int lineStart = blankBefore(document.rootClose);
      int at = lineStart < 0 ? document.rootClose : lineStart;
      all.add(new Splice(at, at, appended.toString()));
    }
    all.sort(Comparator.comparingInt(splice -> splice.start));
    StringBuilder edited = new StringBuilder();
    int done = 0;
    for (Splice splice : all) {
      edited.append(text, done, splice.start).append(splice.text);
      done = splice.end;
    }
    return all.isEmpty()
        ? document
        : document.withText(edited.append(text, done, text.length()).toString());
  }

  private static boolean hasSecret(String xml) {
    return !Secrets.maskXml(xml).equals(xml);
  }

  private boolean rootIsEmptyTag() {
    return text.startsWith("/>", document.rootClose);
  }

  private String openedRoot(String content) {
    return ">" + newline + content + "</" + document.rootName + ">";
  }

  /** The start of the line, if only blanks lie between it and the offset; else -1. */
  private int blankBefore(int offset) {
    int start = offset;
    while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
      start--;
    }
    return start > 0 && (text.charAt(start - 1) == '\n' || text.charAt(start - 1) == '\r')
        ? start
        : -1;
  }

  private String place() {
    return document.path().toString();
  }
}
