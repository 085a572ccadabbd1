package dev.yarnmend.rules.node;

import static java.util.Collections.emptyMap;

import dev.yarnmend.cluster.EnvScripts;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.ShellScript;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class AuxServiceJarMissing extends Rule {
  private static final String[] PARTS = {
    "common", "hdfs", "yarn", "mapreduce", "yarn/timelineservice"
  };

  AuxServiceJarMissing() {
    super("aux-service-jar-missing", Scope.of(Role.NODEMANAGER).needingHost());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    for (String name : NodeRules.services(view)) {
      String key = NodeRules.classKey(name);
      String className = view.trimmed(key);
      // Hadoop's own services come with Hadoop.
      if (className.isEmpty()
          || className.startsWith("org.apache.hadoop.")
          || view.isSet(Keys.AUX_SERVICES + "." + name + ".remote-classpath")) {
        continue;
      }
      List<String> homes = NodeRules.homes(context);
      List<String> entries = classpath(context, homes, name);
      Boolean found = search(context.host(), entries, className.replace('.', '/') + ".class");
      if (Boolean.FALSE.equals(found) && !homes.isEmpty()) {
        context
            .error(key, "no jar on this host's NodeManager classpath holds " + className)
            .relatedTo(Keys.AUX_SERVICES)
            .stopsDaemon(true)
            .manualFix(
                String.format(
                    "Install the service's jar on every worker, and name it in %s.%s.classpath,"
                        + " before the NodeManagers restart",
                    Keys.AUX_SERVICES, name));
      } else if (!Boolean.TRUE.equals(found)) {
        context.notChecked(
            homes.isEmpty()
                ? "Hadoop's installation was not found; export HADOOP_HOME"
                : "part of the NodeManager's classpath depends on a script or could not be read");
      }
    }
  }

  private static List<String> classpath(Context context, List<String> homes, String service) {
    List<String> entries = new ArrayList<>();
    StringBuilder extra =
        new StringBuilder(context.view().get(Keys.AUX_SERVICES + "." + service + ".classpath", ""));
    List<String> names = Arrays.asList("HADOOP_CLASSPATH", "YARN_USER_CLASSPATH");
    for (ShellScript.Variable variable :
        EnvScripts.behind(EnvScripts.of(context.view()), names, false)) {
      if (names.contains(variable.name)) {
        extra
            .append(':')
            .append(
                variable
                    .value
                    .replace("${" + variable.name + "}", "")
                    .replace("$" + variable.name, ""));
      }
    }
    for (String name : names) {
      extra
          .append(':')
          .append(context.host().environment().orElse(emptyMap()).getOrDefault(name, ""));
    }
    entries.addAll(Lists.trimmed(extra.toString().replace(':', ',')));
    for (String home : homes) {
      // Packages put each part in a folder of its own beside the others.
      String base = context.host().realPath(home);
      base = base.substring(0, base.lastIndexOf('/')) + "/hadoop";
      List<String> folders =
          new ArrayList<>(
              Arrays.asList(home, base, base + "-hdfs", base + "-yarn", base + "-mapreduce"));
      Arrays.stream(PARTS).forEach(part -> folders.add(home + "/share/hadoop/" + part));
      folders.forEach(folder -> Collections.addAll(entries, folder + "/*", folder + "/lib/*"));
    }
    // Cloudera Manager's launcher adds what parcels ask for.
    if (context.facts().manager() == Facts.Manager.CLOUDERA) {
      entries.add("$PARCELS");
    }
    return entries;
  }

  /** Null where an entry that could not be searched may hold the class. */
  private static @Nullable Boolean search(Host host, List<String> entries, String file) {
    boolean complete = true;
    for (String entry : new LinkedHashSet<>(entries)) {
      String path = entry.endsWith("/*") ? entry.substring(0, entry.length() - 2) : entry;
      complete &= path.matches("/[^${`*]*") && host.kind(path) != Host.Kind.UNKNOWN;
      if (host.kind(path + "/" + file) == Host.Kind.FILE) {
        return true;
      }
      List<String> jars = new ArrayList<>(Collections.singleton(path));
      if (!entry.equals(path)) {
        host.list(path).forEach(name -> jars.add(path + "/" + name));
      }
      for (String jar : jars) {
        Boolean has = jar.endsWith(".jar") ? host.jarHas(jar, file) : Boolean.FALSE;
        if (Boolean.TRUE.equals(has)) {
          return true;
        }
        complete &= has != null;
      }
    }
    return complete ? Boolean.FALSE : null;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "On this host, no jar on the NodeManager's classpath holds an auxiliary service's"
                + " class.")
        .why(
            "The NodeManager exits at its next start. The jars are sought in the service's own"
                + " classpath, `HADOOP_CLASSPATH`, `YARN_USER_CLASSPATH` and Hadoop's installation."
                + " Where part of that depends on a script, the rule is listed as not checked.")
        .symptom(
            "Class org.apache.spark.network.yarn.YarnShuffleService not found",
            "ClassNotFoundException: org.apache.spark.network.yarn.YarnShuffleService",
            "Class org.apache.tez.auxservices.ShuffleHandler not found")
        .fix("Manual: the jar must be installed.")
        .source("Public reports.")
        .shownBy(
            Example.of(Keys.AUX_SERVICES, "spark_shuffle")
                .with(
                    NodeRules.classKey("spark_shuffle"),
                    "org.apache.spark.network.yarn.YarnShuffleService")
                .hostExports("HADOOP_HOME", "/opt/hadoop")
                .hostHas("/opt/hadoop/share/hadoop/yarn/hadoop-yarn-common.jar"));
  }
}
