package dev.yarnmend.config;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The defaults and deprecated names of a Hadoop release, from the table that {@code DefaultsTable}
 * in the tests module derives from the released jars.
 */
public final class HadoopDefaults {
  /** The releases in the table. Any other version uses the nearest one of its major line. */
  public static final List<String> RELEASES =
      Collections.unmodifiableList(
          Arrays.asList("2.7.3", "2.8.5", "2.10.2", "3.1.1", "3.3.6", "3.4.3", "3.5.0"));

  private static final List<Version> VERSIONS = new ArrayList<>();
  private static final @Nullable HadoopDefaults[] LOADED = new HadoopDefaults[RELEASES.size()];

  static {
    for (String release : RELEASES) {
      VERSIONS.add(Version.parse(release));
    }
  }

  private final Map<String, Map<String, String>> defaults = new HashMap<>();
  private final Map<String, List<String>> deprecated = new HashMap<>();

  private HadoopDefaults(int release) {
    String table = Tables.read(HadoopDefaults.class, "defaults.tsv");
    for (int start = table.indexOf('\n') + 1;
        start < table.length();
        start = table.indexOf('\n', start) + 1) {
      if (table.charAt(start + release) == 'x') {
        int file = start + RELEASES.size() + 1;
        int key = table.indexOf('\t', file) + 1;
        int value = table.indexOf('\t', key) + 1;
        start = table.indexOf('\n', value);
        add(
            table.substring(file, key - 1),
            table.substring(key, value - 1),
            table.substring(value, start));
      }
    }
  }

  private void add(String file, String key, String value) {
    if (file.equals("deprecated")) {
      deprecated.put(
          key,
          value.indexOf(',') < 0
              ? Collections.singletonList(value)
              : Arrays.asList(value.split(",")));
      return;
    }
    Map<String, String> values = defaults.get(file);
    if (values == null) {
      values = new HashMap<>(1024);
      defaults.put(file, values);
    }
    values.put(
        key,
        value.indexOf('\\') < 0
            ? value
            : value.replace("\\n", "\n").replace("\\t", "\t").replace("\\s", "\\"));
  }

  public static synchronized HadoopDefaults of(Version hadoop) {
    int release = indexOf(hadoop);
    HadoopDefaults loaded = LOADED[release];
    if (loaded == null) {
      loaded = new HadoopDefaults(release);
      LOADED[release] = loaded;
    }
    return loaded;
  }

  /** The position in {@link #RELEASES} of the release that stands for a version. */
  public static int indexOf(Version hadoop) {
    int nearest = hadoop.major() < 3 ? 0 : RELEASES.indexOf("3.1.1");
    for (int i = nearest; i < VERSIONS.size(); i++) {
      if (hadoop.atLeast(VERSIONS.get(i).major(), VERSIONS.get(i).minor())) {
        nearest = i;
      }
    }
    return nearest;
  }

  /** The values in one default file, such as {@code yarn-default.xml}. Empty ones are left out. */
  public Map<String, String> in(String defaultFile) {
    return Collections.unmodifiableMap(defaults.getOrDefault(defaultFile, Collections.emptyMap()));
  }

  /** The keys that a name sets: itself, or its successors if it is deprecated. */
  public List<String> currentNames(String name) {
    List<String> successors = deprecated.get(name);
    return successors == null ? Collections.singletonList(name) : successors;
  }
}
