package dev.yarnmend.rules.jvm;

import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import java.util.Collections;

final class JavaModulesClosed extends Rule {
  private static final String PACKAGE = "java.base/java.lang=";
  private static final String OPENS = "--add-opens=" + PACKAGE + "ALL-UNNAMED";
  private static final String MASTER = "yarn.app.mapreduce.am.admin-command-opts";

  JavaModulesClosed() {
    super("java-modules-closed", Scope.allRoles().needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    Jvm jvm = Jvm.of(context);
    Integer java = jvm.version();
    // Cloudera's launchers open what their builds need.
    if (java == null || java < 16 || context.facts().distribution().isCloudera()) {
      return;
    }
    String closed =
        String.format(
            "Java %s keeps java.lang closed, and Hadoop %s's web server needs it open, so ",
            java, context.hadoop());
    if (context.role() == Role.CLIENT) {
      checkMaster(context, closed);
    } else if (!context.hadoop().atLeast(3, 4, 2)
        && !jvm.mayHave(PACKAGE)
        && !jvm.mayHave("--illegal-access=permit")
        && !isExported(context)) {
      if (!jvm.hasScripts()) {
        context.notChecked("the target has no hadoop-env.sh or yarn-env.sh");
        return;
      }
      boolean certain =
          !context.facts().hadoopAssumed()
              && context.isApache()
              && context.role() != Role.HISTORYSERVER;
      String script = context.role() == Role.HISTORYSERVER ? "mapred-env.sh" : "yarn-env.sh";
      context
          .reportText(
              certain ? Severity.ERROR : Severity.WARNING,
              script,
              0,
              jvm.ownVariable(),
              closed + "the daemon dies as it starts")
          .relatedTo("JAVA_HOME", "HADOOP_OPTS")
          .stopsDaemon(certain)
          .manualFix("Run Java 8 or 11, or add " + OPENS + " to " + jvm.ownVariable());
    }
  }

  private static boolean isExported(Context context) {
    Host host = context.cluster().host();
    return host != null
        && host.environment().orElse(Collections.emptyMap()).values().toString().contains(PACKAGE);
  }

  private static boolean leavesClosed(String options) {
    return !options.contains(PACKAGE) && !options.contains("JAVA_HOME");
  }

  private static void checkMaster(Context context, String closed) {
    View view = context.view();
    String options =
        view.get(MASTER, "")
            + view.get("yarn.app.mapreduce.am.command-opts", "")
            + view.get("yarn.app.mapreduce.am.env", "");
    boolean addsItself =
        context.hadoop().atLeast(3, 5)
            || (context.hadoop().atLeast(3, 4)
                && view.getBoolean("mapreduce.jvm.add-opens-as-default", true));
    if (Deployment.runsMapReduce(view)
        && !addsItself
        && leavesClosed(options)
        && context.any(
            Role.NODEMANAGER, node -> leavesClosed(node.get("yarn.nodemanager.admin-env", "")))) {
      context
          .warning(MASTER, closed + "a MapReduce application master fails as it starts")
          .relatedTo("yarn.app.mapreduce.am.command-opts")
          .unsafeFix(
              "Open it for application masters",
              "on a worker that still has Java 8, the option would stop them",
              view.set(MASTER, (view.isSet(MASTER) ? view.raw(MASTER) + " " : "") + OPENS));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "On Java 16 or later, a daemon or the MapReduce application master lacks `--add-opens`"
                + " for `java.lang`.")
        .why(
            "The Guice in Hadoop's web servers defines classes by reflection, which these releases"
                + " deny. Hadoop's own scripts add the option from 3.4.2 on, and MapReduce adds it"
                + " for its containers from 3.4.0. A vendor's scripts may too, so there it is a"
                + " warning.")
        .symptom("module java.base does not \"opens java.lang\" to unnamed module")
        .fix(
            "Manual for a daemon, whose options are in a script. Unsafe for the application master,"
                + " where it is a warning: the option is added, and Java 8 refuses it.")
        .source(
            "Seen on Hadoop 2.7.3 to 3.4.3 without their scripts. For the scripts, Apache's pull"
                + " request 7118.")
        .shownBy(
            new Example()
                .file("hadoop-env.sh", "export JAVA_HOME=/usr/lib/jvm/java-17\n")
                .option("hadoop", "3.3.6")
                .option("role", "nodemanager"));
  }
}
