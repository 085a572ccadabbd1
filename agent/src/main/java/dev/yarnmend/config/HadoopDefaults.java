package dev.yarnmend.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The defaults and deprecated names of a Hadoop release, from the table that {@code DefaultsTable}
 * in the tests module derives from the released jars.
 */
public final class HadoopDefaults {
  /** The releases in the table. Any other version uses the nearest one of its major line. */
  public static final List<String> RELEASES =
      Collections.unmodifiableList(
          Arrays.asList("2.7.3", "2.8.5", "2.10.2", "3.1.1", "3.3.6", "3.4.3", "3.5.0"));

  private static final Map<String, HadoopDefaults> LOADED = new HashMap<>();

  private final Map<String, Map<String, String>> defaults = new HashMap<>();
  private final Map<String, List<String>> deprecated = new HashMap<>();

  private HadoopDefaults(int release) {
    String table;
    try (InputStream in =
        Objects.requireNonNull(HadoopDefaults.class.getResourceAsStream("defaults.tsv"))) {
      table = new String(Limits.read(in, Limits.FILE_BYTES), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (int start = 0, end = table.indexOf('\n');
        end >= 0;
        start = end + 1, end = table.indexOf('\n', start)) {
      if (table.charAt(start) != '#' && table.charAt(start + release) == 'x') {
        add(table.substring(start, end).split("\t", -1));
      }
    }
  }

  private void add(String[] row) {
    if (row[1].equals("deprecated")) {
      deprecated.put(row[2], Arrays.asList(row[3].split(",")));
    } else {
      defaults
          .computeIfAbsent(row[1], unused -> new HashMap<>())
          .put(
              row[2],
              row[3].indexOf('\\') < 0
                  ? row[3]
                  : row[3].replace("\\n", "\n").replace("\\t", "\t").replace("\\s", "\\"));
    }
  }

  public static synchronized HadoopDefaults of(Version hadoop) {
    String nearest = hadoop.major() < 3 ? "2.7.3" : "3.1.1";
    for (String release : RELEASES) {
      Version candidate = Version.parse(release);
      if (candidate.major() == Math.min(hadoop.major(), 3)
          && hadoop.atLeast(candidate.major(), candidate.minor())) {
        nearest = release;
      }
    }
    return LOADED.computeIfAbsent(
        nearest, release -> new HadoopDefaults(RELEASES.indexOf(release)));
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
