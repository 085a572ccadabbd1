package dev.yarnmend.rules.mapreduce;

import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.ClasspathEntry;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Faults in how a client finds MapReduce. */
public final class MapReduceRules {

  private MapReduceRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new FrameworkLeftLocal(), new FrameworkPathMissing(), new FrameworkNotInClasspath());
  }

  /**
   * The name under which the archive appears in a container: the URI's fragment, or else its file
   * name.
   */
  static String linkName(String path) {
    return path.substring(
            Math.max(path.indexOf('#'), path.contains("#") ? -1 : path.lastIndexOf('/')) + 1)
        .trim();
  }

  /**
   * The folder in a container from which the classpath takes MapReduce itself; null where it has
   * none, or may find the jars elsewhere.
   */
  static @Nullable String archiveIn(View view) {
    String archive = null;
    for (ClasspathEntry entry : Classpath.of(view, Classpath.MAPREDUCE).expandedEntries()) {
      String text = entry.text().trim();
      for (String start : Arrays.asList("$PWD/", "${PWD}/", "{{PWD}}/", "./")) {
        if (archive == null && text.startsWith(start) && text.indexOf('/', start.length()) > 0) {
          String folder = text.substring(start.length(), text.indexOf('/', start.length()));
          archive =
              folder.contains("framework") || text.contains("hadoop") || text.contains("mapreduce")
                  ? folder
                  : null;
        }
      }
    }
    return archive;
  }
}
