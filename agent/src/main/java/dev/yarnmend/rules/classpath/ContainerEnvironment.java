package dev.yarnmend.rules.classpath;

import static java.util.Collections.singletonList;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.EnvScripts;
import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Blanks;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a variable gets from a NodeManager into its containers. */
public final class ContainerEnvironment {
  public static final String WHITELIST = "yarn.nodemanager.env-whitelist";
  public static final String ADMIN_ENV = "yarn.nodemanager.admin-env";

  /**
   * Set by the NodeManager or the application for each container, or by Cloudera's patched
   * NodeManager.
   */
  private static final List<String> PER_CONTAINER =
      Arrays.asList(
          "PWD",
          "CLASSPATH",
          "HADOOP_CLASSPATH",
          "HOME",
          "USER",
          "LOGNAME",
          "LOCAL_DIRS",
          "LOG_DIRS",
          "CONTAINER_ID",
          "NM_HOST",
          "HADOOP_CLIENT_CONF_DIR",
          "MR2_CLASSPATH");

  /** Exported by Hadoop's launch scripts, so that a shell's lack of them proves nothing. */
  private static final List<String> FROM_LAUNCHER =
      Arrays.asList(
          "JAVA_HOME",
          "HADOOP_HOME",
          "HADOOP_PREFIX",
          "HADOOP_COMMON_HOME",
          "HADOOP_HDFS_HOME",
          "HADOOP_YARN_HOME",
          "HADOOP_MAPRED_HOME",
          "HADOOP_CONF_DIR",
          "YARN_CONF_DIR");

  private final View nodeManager;
  private final Cluster cluster;
  private @Nullable Map<String, String> scripted;

  public ContainerEnvironment(View nodeManager, Cluster cluster) {
    this.nodeManager = nodeManager;
    this.cluster = cluster;
  }

  /** For a client's classpath: every NodeManager, or where there is none the client's own files. */
  static List<ContainerEnvironment> behind(View client, Cluster cluster) {
    List<View> nodeManagers = cluster.views(Role.NODEMANAGER);
    return Lists.map(
        nodeManagers.isEmpty() ? singletonList(client) : nodeManagers,
        view -> new ContainerEnvironment(view, cluster));
  }

  public static boolean isPerContainer(String name) {
    return PER_CONTAINER.contains(name);
  }

  /** The whitelist as the NodeManager splits it: without trimming. */
  public List<String> whitelist() {
    return Arrays.asList(nodeManager.get(WHITELIST, "").split(","));
  }

  /** Whether the name is on the whitelist, or would be if it were not padded. */
  public boolean lists(String name) {
    return Arrays.asList(Blanks.plain(nodeManager.get(WHITELIST, "")).split("[,\\s]+"))
        .contains(name);
  }

  /**
   * An edit that adds names to the list in force, since setting the key replaces Hadoop's default.
   */
  public Edit whitelisting(Collection<String> names) {
    String list = nodeManager.written(WHITELIST).replaceFirst("\\s+$", "");
    return nodeManager.set(WHITELIST, Lists.append(list, names));
  }

  /** The value that the administrator's settings force on every container, or null. */
  public @Nullable String forced(String name) {
    String own =
        cluster.facts().hadoop().atLeast(3, 2) ? nodeManager.get(ADMIN_ENV + "." + name) : null;
    return own != null ? own : assigned(nodeManager.get(ADMIN_ENV, ""), name);
  }

  /** The value that a client's settings give its jobs' master, if their tasks get one too. */
  public static @Nullable String setByJobs(View client, String name) {
    String master =
        first(client, name, "yarn.app.mapreduce.am.env", "yarn.app.mapreduce.am.admin.user.env");
    return master != null
            && first(
                    client,
                    name,
                    "mapreduce.map.env",
                    "mapred.child.env",
                    "mapreduce.admin.user.env")
                != null
            && first(
                    client,
                    name,
                    "mapreduce.reduce.env",
                    "mapred.child.env",
                    "mapreduce.admin.user.env")
                != null
        ? master
        : null;
  }

  /** The NodeManager's variable that a job's value comes from; null if the client fills it in. */
  static @Nullable String sourceOf(View client, String name) {
    String value = setByJobs(client, name);
    if (value == null) {
      return name;
    }
    int end = value.indexOf('}');
    return value.startsWith("${") && end > 0 && value.substring(2, end).matches("[A-Z_][A-Z0-9_]*")
        ? value.substring(2, end)
        : null;
  }

  /** Whether the entry has a variable that this NodeManager leaves empty for the client's jobs. */
  boolean empties(ClasspathEntry entry, View client) {
    for (String name : entry.variables(cluster.facts())) {
      String source = isPerContainer(name) ? null : sourceOf(client, name);
      if (source != null && !isPerContainer(source) && blocks(source)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String first(View client, String name, String... keys) {
    for (String key : keys) {
      String value = client.get(key + "." + name);
      value = value != null ? value : assigned(client.get(key, ""), name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** The value of a name in a list such as {@code A=1,B=2}, or null. Hadoop drops a padded name. */
  public static @Nullable String assigned(String assignments, String name) {
    for (String assignment : assignments.split(",", -1)) {
      if (assignment.startsWith(name + "=")) {
        return assignment.substring(name.length() + 1).trim();
      }
    }
    return null;
  }

  /** Whether the NodeManager is known to keep its own value of the variable from containers. */
  boolean blocks(String name) {
    return nodeManager.role() == Role.NODEMANAGER
        && cluster.facts().hadoop().major() >= 3
        && !whitelist().contains(name)
        && forced(name) == null;
  }

  /** Whether this host shows that the NodeManager does not have the variable. */
  public boolean lacks(String name) {
    return shell().isPresent()
        && !shell().get().containsKey(name)
        && !FROM_LAUNCHER.contains(name)
        && !scripted().containsKey(name)
        && forced(name) == null;
  }

  /**
   * The value that the NodeManager would pass on, or null where that cannot be told without running
   * a script.
   */
  @Nullable String value(String name) {
    Map<String, String> shell = shell().orElse(Collections.emptyMap());
    String written = forced(name) != null ? forced(name) : scripted().get(name);
    if (written != null) {
      String value = ClasspathEntry.substitute(written, shell::get);
      return value == null || value.contains("$") || value.contains("`") ? shell.get(name) : value;
    }
    if (shell.containsKey(name) || !name.matches("HADOOP_(COMMON|HDFS|YARN|MAPRED)_HOME")) {
      return shell.get(name);
    }
    // The launch scripts point these at a tarball's root.
    Host host = cluster.host();
    String home = shell.get("HADOOP_HOME");
    return host != null && home != null && host.kind(home + "/share/hadoop") == Host.Kind.FOLDER
        ? home
        : null;
  }

  private Optional<Map<String, String>> shell() {
    Host host = cluster.host();
    return host == null ? Optional.empty() : host.environment();
  }

  private Map<String, String> scripted() {
    if (scripted == null) {
      scripted = EnvScripts.assignments(nodeManager);
    }
    return scripted;
  }
}
