package dev.yarnmend.rules.jvm;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.JavaRelease;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class JavaTooOld extends Rule {
  JavaTooOld() {
    super("java-too-old", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    Integer java = Jvm.of(context).version();
    int oldest = JavaRelease.oldestFor(context.hadoop());
    Facts before = context.facts().before();
    Integer today = before == null ? null : before.java();
    if (java != null && java < oldest && !context.facts().hadoopAssumed()) {
      report(
          context,
          Severity.ERROR,
          String.format(
              "Hadoop %s needs Java %s or later, and does not load on Java %s",
              context.hadoop(), oldest, java),
          oldest);
    } else if (before != null
        && JavaRelease.oldestFor(before.hadoop()) < oldest
        && (today == null ? oldest > 8 : today < oldest)) {
      report(
          context,
          Severity.WARNING,
          String.format(
              "Hadoop %s needs Java %s or later, which today's release does not",
              context.hadoop(), oldest),
          oldest);
    }
  }

  private static void report(Context context, Severity severity, String message, int oldest) {
    context
        .reportText(severity, "hadoop-env.sh", 0, "JAVA_HOME", message)
        .stopsDaemon(severity == Severity.ERROR && context.role() != Role.CLIENT)
        .manualFix("Install Java " + oldest + " on every host, and point JAVA_HOME at it");
  }

  @Override
  public Doc doc() {
    return Doc.of("The cluster's Java is older than its Hadoop needs.")
        .why(
            "Hadoop 3 needs Java 8, and Hadoop 3.5 needs Java 17. Under `--upgrade-to` it is a"
                + " warning where the upgrade must bring a newer Java with it.")
        .symptom("java.lang.UnsupportedClassVersionError: org/apache/hadoop/")
        .fix("Manual.")
        .source("Seen with Hadoop 3.5.0 on Java 8.")
        .shownBy(new Example().option("hadoop", "3.5.0").option("java", "11"));
  }
}
