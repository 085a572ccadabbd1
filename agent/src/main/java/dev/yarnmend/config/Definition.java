package dev.yarnmend.config;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One property element, as Hadoop reads it and as it lies in its file. */
public final class Definition {
  /** How the value is written, which decides what an edit replaces. */
  enum Form {
    /** Between value tags; the span is what lies between them. */
    CONTENT,
    /** In an attribute; the span is what lies between the quotes. */
    ATTRIBUTE,
    /** As an empty-element tag, or not at all; the span is where a value element belongs. */
    NO_CONTENT,
    /** Inside an entity, where no edit can reach. */
    UNREACHABLE
  }

  final Path file;
  @Nullable String name;
  @Nullable String value;
  boolean isFinal;
  boolean fromExternalEntity;
  boolean lostCdata;
  @Nullable String displacedName;
  @Nullable String strayElement;
  int line;
  int start;
  int end;
  int valueStart;
  int valueEnd;
  Form form = Form.NO_CONTENT;

  Definition(Path file) {
    this.file = file;
  }

  public Path file() {
    return file;
  }

  /** The name as written, which may be a deprecated one. */
  public String name() {
    return Objects.requireNonNull(name);
  }

  /** Null where the value is absent or empty: Hadoop then keeps any earlier one. */
  public @Nullable String value() {
    return value;
  }

  public boolean isFinal() {
    return isFinal;
  }

  /** Whether the value holds text of another file, which no report may show. */
  public boolean isFromExternalEntity() {
    return fromExternalEntity;
  }

  /** Whether the value has a CDATA section that this Hadoop release drops. */
  public boolean lostCdata() {
    return lostCdata;
  }

  /** An earlier name in the same element, which Hadoop forgets. */
  public @Nullable String displacedName() {
    return displacedName;
  }

  /** A child that seems to be a slip for the value element. */
  public @Nullable String strayElement() {
    return strayElement;
  }

  /** The line of the value, or of the element where it has none. */
  public int line() {
    return line;
  }
}
