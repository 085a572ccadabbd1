package dev.yarnmend.config;

import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamException;

/** Turns a parser's complaint into the cause that an operator would recognise. */
final class XmlErrors {
  private static final Pattern TEMPLATE = Pattern.compile("<%|\\{%|<#|(?m:^\\s*\\{\\{)");

  private XmlErrors() {}

  static ReadFailure explain(XmlDocument document, XMLStreamException error, boolean mayQuote) {
    Location at = error.getLocation();
    int line = at == null ? 0 : Math.max(at.getLineNumber(), 0);
    String message = String.valueOf(error.getMessage()).split("\\R", -1)[0];
    String text = document.text();
    if (message.contains("limit (")) {
      return ReadFailure.outOfReach(document.path(), line, "it passes a limit: " + message);
    }
    if (TEMPLATE.matcher(text).find()) {
      return new ReadFailure(
          ReadFailure.Kind.TEMPLATE,
          document.path(),
          line,
          "it is a template that was never rendered");
    }
    return ReadFailure.malformed(document.path(), line, cause(text, message, mayQuote));
  }

  private static String cause(String text, String message, boolean mayQuote) {
    if (text.trim().isEmpty()) {
      return "it is empty";
    }
    if (message.contains("Illegal processing instruction target")) {
      return "something stands before its XML declaration, which must be the very first characters";
    }
    if (message.contains("multiple roots") || message.contains("in epilog")) {
      return "something follows the end of its root element";
    }
    if (message.contains("Undeclared general entity")) {
      return "it uses an entity (&name;) that is not declared; a literal & is written &amp;";
    }
    if (message.contains("semi-colon") || message.contains("missing name?")) {
      return "it has a bare &, which must be written &amp;";
    }
    if (message.contains("Unexpected EOF") || message.contains("end of input")) {
      return "it ends before its elements are closed";
    }
    if (!mayQuote) {
      return "it, or a file that it names, is not well-formed XML";
    }
    if (message.contains("expected </value>")) {
      return "a value is not closed by </value>, or has a bare <, which must be written &lt;";
    }
    if (message.contains("Unexpected close tag </value>")
        && !message.contains("<CPS>")
        && !message.contains("</CPS>")) {
      // The parser would quote what follows the <, which is part of a value and may be a secret.
      return "a value has an unclosed tag or a bare <, which must be written &lt;";
    }
    return message.endsWith(".") ? message.substring(0, message.length() - 1) : message;
  }
}
