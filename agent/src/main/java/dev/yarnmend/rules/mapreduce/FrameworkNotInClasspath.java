package dev.yarnmend.rules.mapreduce;

import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Origin;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import dev.yarnmend.rules.classpath.Classpath;

final class FrameworkNotInClasspath extends Rule {
  FrameworkNotInClasspath() {
    super("framework-not-in-classpath", Scope.clientOrDaemonCopy());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    String name = MapReduceRules.linkName(view.get(Keys.FRAMEWORK_PATH, ""));
    if (name.isEmpty()
        || Values.isUnfilled(name)
        || !Deployment.knows(context, view, Classpath.MAPREDUCE)) {
      return;
    }
    Entry entry = view.entry(Classpath.MAPREDUCE);
    // Cloudera Manager adds the archive's entries as it renders its parameter.
    if (context.facts().manager() == Facts.Manager.CLOUDERA
        && entry != null
        && entry.origin().kind() != Origin.Kind.FILE
        && entry.origin().kind() != Origin.Kind.VALVE) {
      return;
    }
    String archive = MapReduceRules.archiveIn(view);
    String classpath = view.get(Classpath.MAPREDUCE, "");
    // Hadoop's own test is a substring match, which a longer folder name passes in vain.
    if (!classpath.contains(name) || (archive != null && !classpath.contains(name + "/"))) {
      context
          .error(
              Classpath.MAPREDUCE,
              String.format(
                  "the framework archive appears in containers as %s, but the classpath %s, so"
                      + " every job fails",
                  name, archive == null ? "does not lead into it" : "looks in " + archive))
          .relatedTo(Keys.FRAMEWORK_PATH)
          .manualFix(
              archive == null
                  ? String.format(
                      "List the archive's jar folders, such as"
                          + " $PWD/%s/hadoop/share/hadoop/mapreduce/*; %s is then no longer used",
                      name, Classpath.YARN)
                  : String.format(
                      "End %s with #%s, or correct the classpath", Keys.FRAMEWORK_PATH, archive));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "`mapreduce.application.framework.path` names an archive into which"
                + " `mapreduce.application.classpath` does not lead.")
        .why(
            "The client refuses to submit unless the classpath has the archive's name, which is the"
                + " part after `#` or else the file name. Setting the path alone, as Cloudera's"
                + " workaround reads, therefore breaks every job.")
        .symptom("Could not locate MapReduce framework name")
        .fix("Manual: the classpath depends on what is in the archive.")
        .source("Seen on Hadoop 3.4.2.")
        .shownBy(Example.of(Keys.FRAMEWORK_PATH, "hdfs:///apps/mr.tar.gz#mr-framework"));
  }
}
