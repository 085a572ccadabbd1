package dev.yarnmend.cluster;

import dev.yarnmend.config.Version;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What paths and scripts suggest about the Hadoop release. They outlive upgrades, so they prove
 * nothing.
 */
final class ReleaseSigns {
  private static final Pattern FOLDER =
      Pattern.compile("/hadoop-([23]\\.\\d\\d?\\.\\d\\d?)(?![\\d.])");

  private ReleaseSigns() {}

  /** The release in paths such as /opt/hadoop-3.2.1, if all of them agree. */
  static @Nullable Version inPaths(Collection<String> texts) {
    Set<String> releases = new HashSet<>();
    for (String text : texts) {
      for (Matcher folder = FOLDER.matcher(text); folder.find(); ) {
        if (!isCommentedOut(text, folder.start())) {
          releases.add(folder.group(1));
        }
      }
    }
    return releases.size() == 1 ? Version.parse(releases.iterator().next()) : null;
  }

  /** Whether the script descends from Hadoop 2's stock one, which gave the portmapper a heap. */
  static boolean isHadoop2Script(String hadoopEnv) {
    int at = hadoopEnv.indexOf("export HADOOP_PORTMAP_OPTS=\"-Xmx");
    return at >= 0 && !isCommentedOut(hadoopEnv, at);
  }

  private static boolean isCommentedOut(String text, int at) {
    return text.substring(text.lastIndexOf('\n', at) + 1, at).contains("#");
  }
}
