package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Severity;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;

final class ClasspathEntryEmpty extends Rule {
  /** In vendors' stock values, and absent unless an optional part is installed. */
  private static final Pattern OPTIONAL =
      Pattern.compile(
          ".*(/ext/hadoop/\\*|hadoop-lzo[^/]*|/share/hadoop/(hdfs|mapreduce|tools)/lib/\\*|/hadoop-(hdfs|mapreduce)[^/]*/lib/\\*)");

  ClasspathEntryEmpty() {
    super("classpath-entry-empty", ClasspathRules.onUnix().needingHost());
  }

  @Override
  protected void check(Context context) {
    for (Classpath classpath : Classpath.inUse(context.view())) {
      List<Resolved> all = Resolved.all(classpath, context.view(), context.cluster());
      boolean mayHaveJars =
          all.stream()
              .anyMatch(
                  entry ->
                      !entry.jars().isEmpty()
                          || (isUnknown(entry)
                              && !ClasspathEntry.isConfFolder(entry.entry().path())));
      boolean mayHaveFiles =
          all.stream()
              .anyMatch(
                  entry ->
                      entry.status() == Resolved.Status.FOLDER
                          || (isUnknown(entry) && !entry.path().endsWith("*")));
      for (Resolved entry : all) {
        if (entry.status() == Resolved.Status.UNKNOWN && !entry.path().contains("PWD")) {
          context.notChecked(
              "some entries depend on the NodeManager's environment; 'yarnmend classpath' lists"
                  + " them");
        }
        if (!EnumSet.of(
                Resolved.Status.ABSENT, Resolved.Status.NO_JARS, Resolved.Status.VARIABLE_UNSET)
            .contains(entry.status())) {
          continue;
        }
        boolean configuration = ClasspathEntry.isConfFolder(entry.entry().path());
        boolean fatal =
            classpath.key().equals(Classpath.YARN)
                && (configuration ? !mayHaveFiles : !mayHaveJars);
        if (fatal || !OPTIONAL.matcher(entry.path()).matches()) {
          context
              .report(
                  fatal ? Severity.ERROR : Severity.WARNING,
                  classpath.key(),
                  entry.entry().text()
                      + " gives a container on this host nothing: "
                      + entry.detail())
              .subject(entry.entry().text())
              .manualFix(
                  entry.status() == Resolved.Status.VARIABLE_UNSET
                      ? "Export the variable in yarn-env.sh, or write the path"
                      : "Correct the path, or install what belongs there on every worker");
        }
      }
    }
  }

  private static boolean isUnknown(Resolved entry) {
    return entry.status() == Resolved.Status.UNKNOWN || entry.status() == Resolved.Status.COMMAND;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "On this host, a classpath entry leads to no file: the folder is absent, it has no"
                + " jars, or its variable is not set.")
        .why(
            "Java leaves such a wildcard as it is, without a message. One worker that differs from"
                + " the rest makes jobs fail now and then. It is an error when no entry gives a jar"
                + " or none gives a configuration folder, and otherwise a warning. Vendors'"
                + " optional folders are passed over.")
        .symptom(ClasspathRules.NO_MASTER, "Retrying connect to server: 0.0.0.0/0.0.0.0:8030")
        .fix("Manual: either the path or the host is wrong.")
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(
            Example.of(Classpath.YARN, "/etc/hadoop/conf,/opt/hadoop/*")
                .hostHas("/etc/hadoop/conf/yarn-site.xml", "/opt/hadoop/lib/hadoop-common.jar"));
  }
}
