package dev.yarnmend.target;

import com.google.auto.value.AutoValue;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.XmlDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One document's old and new content. */
@AutoValue
public abstract class Rewrite {
  /** How reports name it. */
  public abstract String name();

  /** Null where the document is new. */
  public abstract @Nullable XmlDocument before();

  /** Null where it is deleted. */
  public abstract @Nullable XmlDocument after();

  /** The changes to this document, under the names that it uses. */
  public abstract List<Change> changes();

  public static Rewrite of(
      String name,
      @Nullable XmlDocument before,
      @Nullable XmlDocument after,
      List<Change> changes) {
    return new AutoValue_Rewrite(name, before, after, changes);
  }
}
