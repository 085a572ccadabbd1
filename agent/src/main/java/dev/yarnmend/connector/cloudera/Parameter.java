package dev.yarnmend.connector.cloudera;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** What a parameter is, whatever value it has been given. */
@AutoValue
abstract class Parameter {
  /** Stands for a value that a template leaves open, or a default that no source gives. */
  static final String UNKNOWN = "{{{unknown}}}";

  abstract Scope scope();

  abstract String name();

  /** The Hadoop key that it is rendered as, if any. */
  abstract @Nullable String key();

  abstract @Nullable String preset();

  static Parameter of(Scope scope, String name, @Nullable String key, @Nullable String preset) {
    return new AutoValue_Parameter(scope, name, key, preset);
  }

  /**
   * Whether Cloudera Manager has masked the value or a part of it, so that writing it back would
   * destroy a secret.
   */
  static boolean isRedacted(@Nullable String value) {
    return value != null && (value.contains("REDACTED") || value.contains("****"));
  }

  /** Whether the value is redacted, or waits for a template's variable. */
  static boolean isHidden(@Nullable String value) {
    return isRedacted(value) || (value != null && value.contains("{{{"));
  }
}
