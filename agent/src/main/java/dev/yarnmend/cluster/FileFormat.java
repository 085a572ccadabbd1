package dev.yarnmend.cluster;

import dev.yarnmend.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The syntax of a configuration file that is one plain text. Hadoop's XML, whose includes make a
 * tree of files, is {@code config}'s own.
 */
@Internal
public interface FileFormat {
  /** The assignments in the order in which they apply, each with its line. */
  List<Entry> parse(ConfigFile file, String text);

  default boolean isEditable() {
    return false;
  }

  /**
   * The text with the key set, or with null removed, and every other character as it was. The
   * result is parsed again before anything is written.
   */
  default String splice(String text, String key, @Nullable String value) {
    throw new UnsupportedOperationException();
  }
}
