package dev.yarnmend.connector.ambari;

import com.google.auto.value.AutoValue;
import dev.yarnmend.config.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where Ambari keeps a value: a type, in the cluster's defaults or in one group. */
@AutoValue
abstract class Place {
  static final long DEFAULT_GROUP = -1;

  private static final String IN_GROUP = " of config group ";

  abstract String type();

  abstract long group();

  static Place of(String type, long group) {
    return new AutoValue_Place(type, group);
  }

  static Place byDefault(String type) {
    return of(type, DEFAULT_GROUP);
  }

  /** Reads what {@link #toString} put in the journal. */
  static Place parse(String text) {
    Matcher form = Pattern.compile("([\\w.-]+)(?:" + IN_GROUP + "(\\d{1,18}))?").matcher(text);
    if (!form.matches()) {
      throw new Refusal(
          Refusal.Kind.CORRUPT_STATE,
          "the journal names '" + text + "', which is no configuration type of Ambari");
    }
    return of(form.group(1), form.group(2) == null ? DEFAULT_GROUP : Long.parseLong(form.group(2)));
  }

  final boolean isDefault() {
    return group() == DEFAULT_GROUP;
  }

  @Override
  public final String toString() {
    return type() + (isDefault() ? "" : IN_GROUP + group());
  }
}
