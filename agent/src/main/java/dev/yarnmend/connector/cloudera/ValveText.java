package dev.yarnmend.connector.cloudera;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.ConfigTree;
import dev.yarnmend.config.Dialect;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Markup;
import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.config.XmlDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;

/** A valve's text as a document, so that it can be read and spliced like a file. */
final class ValveText {
  private static final String OPEN = "<configuration>";
  private static final String CLOSE = "</configuration>";

  /** Most valves hold bare property elements; the scheduler's has a root of its own. */
  private final boolean bare;

  private final ConfigTree tree;

  /** Throws a {@link ReadFailure} if the text is not XML. */
  ValveText(Slot slot, String text, Dialect dialect) {
    boolean scheduler = slot.parameter().equals(Valve.SCHEDULER.parameter);
    bare = !scheduler || !text.contains("<configuration");
    Path name = Paths.get(slot.toString());
    byte[] bytes = (bare ? OPEN + text + CLOSE : text).getBytes(UTF_8);
    boolean open = !text.contains("<") && (Parameter.isHidden(text) || text.contains("{{"));
    FileSource source =
        path -> {
          if (open) {
            throw new IOException(
                "its value is redacted, is a template's variable, or is not shown");
          }
          if (!path.equals(name)) {
            throw new IOException("it lies on the cluster's hosts");
          }
          return bytes;
        };
    tree = Objects.requireNonNull(ConfigTree.load(name, source, dialect));
  }

  ConfigTree tree() {
    return tree;
  }

  /** The valve's text that an edited form of this document stands for. */
  String textOf(XmlDocument edited) {
    String text = new String(edited.source().bytes(), UTF_8);
    return bare ? text.substring(OPEN.length(), text.length() - CLOSE.length()) : text;
  }

  /** A property as an operator would paste it into a valve. */
  static String snippet(String key, String value) {
    return "<property><name>"
        + Markup.escape(key)
        + "</name><value>"
        + Markup.escape(value).replace("\n", "&#10;")
        + "</value></property>";
  }
}
