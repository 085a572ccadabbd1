package dev.yarnmend.cluster;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Version;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Java's major versions, as people and installers write them. */
public final class JavaRelease {
  private JavaRelease() {}

  /** Takes {@code 17}, {@code 1.8} or {@code 1.8.0_402}, and refuses anything else. */
  public static int parse(String text) {
    Version version = Version.parse(text);
    int major = version.major() == 1 ? version.minor() : version.major();
    if (major < 6) {
      throw new Refusal("'" + text + "' is not a Java version such as 8 or 17");
    }
    return major;
  }

  /** The major version at the start of a release file's value, or null. */
  public static @Nullable Integer ofVersion(String text) {
    return find("^(?:1\\.)?(\\d{1,2})(?!\\d)", text);
  }

  /**
   * The version that an installation's path names, as {@code /usr/lib/jvm/java-17-openjdk} does, or
   * null.
   */
  public static @Nullable Integer ofHome(String path) {
    return find(
        "(?i)(?:java|jdk|jre|temurin|zulu|corretto)[-_@]?(?:1\\.)?([6-9]|[12]\\d)(?!\\d)", path);
  }

  /** The oldest Java on which a Hadoop release runs. */
  public static int oldestFor(Version hadoop) {
    return hadoop.atLeast(3, 5) ? 17 : hadoop.atLeast(3) ? 8 : hadoop.atLeast(2, 7) ? 7 : 6;
  }

  private static @Nullable Integer find(String pattern, String text) {
    Matcher major = Pattern.compile(pattern).matcher(text);
    return major.find() ? Integer.valueOf(major.group(1)) : null;
  }
}
