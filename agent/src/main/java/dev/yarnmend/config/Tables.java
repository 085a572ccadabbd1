package dev.yarnmend.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The tables and the style sheet in our own jar. */
public final class Tables {
  private Tables() {}

  /** The ASCII resource beside a class. */
  public static String read(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(Limits.read(in, Limits.FILE_BYTES), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
