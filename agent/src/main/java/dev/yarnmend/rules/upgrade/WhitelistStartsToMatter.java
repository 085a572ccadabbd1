package dev.yarnmend.rules.upgrade;

import dev.yarnmend.cluster.EnvScripts;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.ShellScript;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

final class WhitelistStartsToMatter extends Rule {
  private static final String KEY = ContainerEnvironment.WHITELIST;

  /** Variables that steer the daemons and their launchers, of no use to a container. */
  private static final String[] LAUNCHER_STARTS = {
    "HADOOP_",
    "YARN_",
    "HDFS_",
    "MAPRED_",
    "JSVC_",
    "JAVA_HEAP",
    "JAVA_LIBRARY_PATH",
    "MALLOC_",
    "USER",
    "SHARED_"
  };

  WhitelistStartsToMatter() {
    super("whitelist-starts-to-matter", Scope.of(Role.NODEMANAGER).duringUpgrade());
  }

  @Override
  protected void check(Context context) {
    Facts before = Objects.requireNonNull(context.facts().before());
    if (before.hadoopAssumed()) {
      context.notChecked("today's Hadoop version is only assumed; --hadoop gives it");
      return;
    }
    if (before.hadoop().major() >= 3 || context.hadoop().major() < 3) {
      return;
    }
    View view = context.view();
    ContainerEnvironment environment = new ContainerEnvironment(view, context.cluster());
    Set<String> names = new LinkedHashSet<>(Collections.singleton("JAVA_HOME"));
    for (ShellScript.Variable variable : EnvScripts.of(view)) {
      if (variable.exported && isForContainers(variable.name)) {
        names.add(variable.name);
      }
    }
    List<String> lost =
        Lists.filter(names, name -> !environment.lists(name) && environment.forced(name) == null);
    if (!lost.isEmpty()) {
      context
          .warning(
              KEY,
              "containers inherit "
                  + Lists.prose(lost)
                  + " from the NodeManager today, but Hadoop 3 passes on only what is whitelisted")
          .variables(lost)
          .fix(
              Fix.safe(
                  String.format(
                      "Add %s to the whitelist, if applications need %s",
                      Lists.prose(lost), lost.size() == 1 ? "it" : "them"),
                  environment.whitelisting(lost)));
    }
  }

  private static boolean isForContainers(String name) {
    return !Lists.startsWithAny(name, LAUNCHER_STARTS)
        && !name.endsWith("_OPTS")
        && !Secrets.isSecretKey(name);
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "In an upgrade from Hadoop 2 to 3, containers lose `JAVA_HOME` or a variable that the"
                + " NodeManager's scripts export.")
        .why(
            "On Hadoop 2 a container inherits the NodeManager's whole environment, so a short"
                + " whitelist does no harm. Hadoop 3 passes on only the listed names. Variables"
                + " that come from outside the scripts cannot be seen.")
        .symptom("/bin/java: No such file or directory")
        .fix(
            "The finding spells out the longer list, which is harmless on Hadoop 2. `fix"
                + " --env-whitelist NAMES` writes it.")
        .safeBecause(
            "Containers on Hadoop 2 already inherit these variables, so the longer list "
                + "gives them nothing new.")
        .source("Seen on Hadoop 2.7.3 to 3.4.2.")
        .shownBy(
            new Example()
                .file("yarn-env.sh", "export LD_LIBRARY_PATH=/opt/native/lib\n")
                .option("hadoop", "2.10.2")
                .upgradeTo("3.4.3"));
  }
}
