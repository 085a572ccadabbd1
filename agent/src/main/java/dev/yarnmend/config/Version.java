package dev.yarnmend.config;

import static java.util.stream.Collectors.joining;

import com.google.auto.value.AutoValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A dotted release number of Hadoop or of a distribution. Missing parts compare as zero. */
@AutoValue
public abstract class Version implements Comparable<Version> {
  private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6}){0,7})(?:[-_].*)?");

  abstract List<Integer> parts();

  /** Parses {@code 3.3.6}; a build suffix, as in {@code 2.6.5.0-292}, is dropped. */
  public static Version parse(String text) {
    Matcher matcher = FORM.matcher(text.trim());
    if (!matcher.matches()) {
      throw new Refusal("'" + text + "' is not a version number such as 3.3.6");
    }
    List<Integer> parts = new ArrayList<>();
    for (String part : matcher.group(1).split("\\.")) {
      parts.add(Integer.parseInt(part));
    }
    return new AutoValue_Version(Collections.unmodifiableList(parts));
  }

  public final int major() {
    return part(0);
  }

  public final int minor() {
    return part(1);
  }

  /** False for a bare major such as {@code 2}, which stands for any release of that line. */
  public final boolean hasMinor() {
    return parts().size() > 1;
  }

  public final boolean atLeast(int... other) {
    for (int i = 0; i < other.length; i++) {
      if (part(i) != other[i]) {
        return part(i) > other[i];
      }
    }
    return true;
  }

  private int part(int index) {
    return index < parts().size() ? parts().get(index) : 0;
  }

  @Override
  public final int compareTo(Version other) {
    for (int i = 0; i < Math.max(parts().size(), other.parts().size()); i++) {
      if (part(i) != other.part(i)) {
        return Integer.compare(part(i), other.part(i));
      }
    }
    return 0;
  }

  @Override
  public final String toString() {
    return parts().stream().map(String::valueOf).collect(joining("."));
  }
}
