package dev.yarnmend.settings;

import com.google.auto.value.AutoValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One item of the {@code ignore} setting. */
@AutoValue
public abstract class Ignore {
  public abstract String rule();

  /** Null for every property. */
  public abstract @Nullable String property();

  public abstract String reason();

  static Ignore parse(String text) {
    String[] reasoned = text.split("=", 2);
    String[] named = reasoned[0].split(":", 2);
    return new AutoValue_Ignore(
        named[0].trim(),
        named.length > 1 ? named[1].trim() : null,
        reasoned.length > 1 ? reasoned[1].trim() : "");
  }

  public final boolean covers(String rule, @Nullable String property) {
    return rule().equals(rule) && (property() == null || Objects.equals(property(), property));
  }
}
