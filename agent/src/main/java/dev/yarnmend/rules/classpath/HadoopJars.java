package dev.yarnmend.rules.classpath;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Keys;
import java.util.ArrayList;
import java.util.List;

/** Whether the jars that a MapReduce job needs are plainly on its classpath. */
@Internal
public final class HadoopJars {
  /** The folders of Common, YARN and MapReduce, in Apache's and the vendors' layouts. */
  private static final String[] PARTS = {
    ".*(/common|COMMON_HOME\\W*|/hadoop(-client)?)/\\*",
    ".*(/common|COMMON_HOME\\W*|/hadoop(-client)?)/lib/\\*",
    ".*(yarn(-client)?|YARN_HOME\\W*)/\\*",
    ".*(mapreduce(-client)?|MAPRED_HOME\\W*)/\\*"
  };

  private HadoopJars() {}

  /** Whether every client has entries for them that work on every NodeManager. */
  public static boolean load(Cluster cluster) {
    return holds(cluster, true);
  }

  /** Whether every client has entries for them, working or not. */
  public static boolean areNamed(Cluster cluster) {
    return holds(cluster, false);
  }

  private static boolean holds(Cluster cluster, boolean working) {
    List<View> clients = cluster.views(Role.CLIENT);
    for (View client : clients.isEmpty() ? cluster.views() : clients) {
      boolean archive = !client.trimmed(Keys.FRAMEWORK_PATH).isEmpty();
      List<String> paths = new ArrayList<>();
      for (Classpath classpath : Classpath.inUse(client)) {
        if (archive && classpath.key().equals(Classpath.YARN)) {
          continue;
        }
        String value = client.expand(classpath.text());
        // An odd quote or an undefined property fails the launch script as a whole.
        if (working
            && (value.replaceAll("[^\"]", "").length() % 2 == 1
                || value.matches("(?s).*\\$\\{\\w+\\..*"))) {
          return false;
        }
        for (ClasspathEntry entry : classpath.expandedEntries()) {
          if (!working
              || (works(entry, value, client, cluster)
                  && (archive || !entry.path().contains("PWD")))) {
            paths.add(entry.path());
          }
        }
      }
      for (String part : PARTS) {
        if (paths.stream().noneMatch(path -> path.matches("(?s)" + part + (working ? "" : ".*")))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean works(ClasspathEntry entry, String value, View client, Cluster cluster) {
    return !entry.isDead(value, cluster.host())
        && ContainerEnvironment.behind(client, cluster).stream()
            .noneMatch(environment -> environment.empties(entry, client))
        && (cluster.host() == null
            || !Resolved.one(entry, client, cluster)
                .filter(
                    resolved -> resolved.status().compareTo(Resolved.Status.VARIABLE_UNSET) >= 0)
                .isPresent());
  }
}
