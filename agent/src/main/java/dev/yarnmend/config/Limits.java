package dev.yarnmend.config;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** Bounds on input, far above real use. docs/files.md lists them. */
public final class Limits {
  public static final int FILE_BYTES = 48 << 20;
  public static final int REPLY_BYTES = 48 << 20;
  public static final int CLASSPATH_ENTRIES = 2_000;
  static final int VALUE_CHARS = 8 << 20;
  static final int PROPERTIES = 500_000;
  static final int ELEMENT_DEPTH = 100;
  static final int INCLUDE_DEPTH = 20;
  static final int INCLUDES = 1_000;
  static final int ENTITY_EXPANSIONS = 100_000;

  private Limits() {}

  /** Reads a stream to its end, or fails once it has given more than {@code limit} bytes. */
  public static byte[] read(InputStream in, int limit) throws IOException {
    byte[] bytes =
        IOUtils.toByteArray(
            BoundedInputStream.builder().setInputStream(in).setMaxCount(limit + 1L).get());
    if (bytes.length > limit) {
      throw tooLarge(limit);
    }
    return bytes;
  }

  static IOException tooLarge(int limit) {
    return new IOException("it is larger than the limit of " + (limit >> 20) + " MiB");
  }
}
