package dev.yarnmend.rules.jvm;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.ShellScript;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

final class JavaOptionRejected extends Rule {
  private static final String[] JOB_KEYS = {
    "yarn.app.mapreduce.am.command-opts",
    "yarn.app.mapreduce.am.admin-command-opts",
    "mapreduce.map.java.opts",
    "mapreduce.reduce.java.opts",
    "mapred.child.java.opts",
    "mapreduce.admin.map.child.java.opts",
    "mapreduce.admin.reduce.child.java.opts"
  };

  JavaOptionRejected() {
    super("java-option-rejected", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    Jvm jvm = Jvm.of(context);
    if (!jvm.mayHave(JavaOptions.LENIENCE)) {
      for (ShellScript.Variable variable : jvm.options(true)) {
        List<String> rejected = rejected(context, jvm, variable.value);
        if (!rejected.isEmpty()) {
          context
              .reportText(
                  Severity.ERROR,
                  variable.file,
                  variable.line,
                  variable.name,
                  message(jvm, rejected))
              .subject(rejected.get(0))
              .stopsDaemon(context.role() != Role.CLIENT)
              .manualFix(
                  "Remove "
                      + (rejected.size() == 1 ? "it" : "them")
                      + ", or make that depend on the Java version");
        }
      }
    }
    if (context.role() == Role.CLIENT) {
      checkJobs(context, jvm);
    }
  }

  private static void checkJobs(Context context, Jvm jvm) {
    View view = context.view();
    for (String key : JOB_KEYS) {
      String options = view.get(key, "");
      // A job may bring a Java of its own.
      if (options.contains(JavaOptions.LENIENCE)
          || view.get("yarn.app.mapreduce.am.env", "").contains("JAVA_HOME")) {
        return;
      }
    }
    for (String key : JOB_KEYS) {
      boolean unused =
          key.equals("mapred.child.java.opts")
              && view.isSet("mapreduce.map.java.opts")
              && view.isSet("mapreduce.reduce.java.opts");
      List<String> rejected =
          unused ? Collections.emptyList() : rejected(context, jvm, view.get(key, ""));
      if (!rejected.isEmpty()) {
        String left = JavaOptions.without(view.written(key), rejected);
        context
            .error(key, message(jvm, rejected))
            .subject(rejected.get(0))
            .fix(
                !JavaOptions.rejected(view.expand(left), Objects.requireNonNull(jvm.version()))
                        .isEmpty()
                    ? Fix.manual("Remove the option from the property that this one refers to")
                    : Fix.unsafe(
                        "Remove " + Lists.prose(rejected),
                        "on a worker with another Java, containers lose what the option did",
                        left.isEmpty() ? view.remove(key) : view.set(key, left)));
      }
    }
  }

  private static List<String> rejected(Context context, Jvm jvm, String options) {
    if (!JavaOptions.dependOnRelease(options)) {
      return Collections.emptyList();
    }
    Integer java = jvm.version();
    if (java == null) {
      context.notChecked(JvmRules.UNKNOWN);
      return Collections.emptyList();
    }
    return JavaOptions.rejected(options, java);
  }

  private static String message(Jvm jvm, List<String> rejected) {
    return "Java " + jvm.version() + " does not start with " + Lists.prose(rejected);
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A daemon's or a container's Java options have one that the cluster's Java refuses.")
        .why(
            "Java 8 does not know `--add-opens`, and later releases have dropped the old garbage"
                + " collectors and their logging options. The JVM exits before Hadoop logs"
                + " anything. The version comes from `--java`, or from `JAVA_HOME` in the scripts"
                + " or on the host. An assignment under a condition is passed over, since it may"
                + " depend on the version.")
        .symptom(
            "Unrecognized option: --add-",
            "Unrecognized VM option",
            "Could not create the Java Virtual Machine")
        .fix(
            "Manual in a script. Unsafe in a job's options: the option is removed, though some"
                + " worker may have another Java.")
        .source(
            "The options were tried on Java 8, 17 and 25; releases between follow the JDK's notes."
                + " The fix is proven with a real job.")
        .shownBy(
            new Example()
                .file(
                    "yarn-env.sh",
                    "export YARN_RESOURCEMANAGER_OPTS=\"--add-opens"
                        + " java.base/java.lang=ALL-UNNAMED\"\n")
                .option("java", "8"));
  }
}
