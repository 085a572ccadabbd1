package dev.yarnmend.rules.mapreduce;

import static dev.yarnmend.rules.mapreduce.MapReduceRules.PATH;

import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.ClasspathEntry;
import java.util.Arrays;
import java.util.Locale;

final class FrameworkPathMissing extends Rule {
  FrameworkPathMissing() {
    super("framework-path-missing", Scope.of(Role.CLIENT).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!view.get(PATH, "").trim().isEmpty()) {
      return;
    }
    String archive = MapReduceRules.archiveIn(view);
    View donor = null;
    for (View other : context.cluster().views()) {
      if (other.isSet(PATH)
          && (archive == null || MapReduceRules.linkName(other.get(PATH, "")).equals(archive))) {
        donor = other;
      }
    }
    if (archive != null) {
      context
          .report(
              findsJarsElsewhere(view) ? Severity.WARNING : Severity.ERROR,
              PATH,
              Classpath.MAPREDUCE
                  + " takes MapReduce from the archive "
                  + archive
                  + ", but nothing puts that archive in containers")
          .relatedTo(Classpath.MAPREDUCE)
          .fix(
              donor == null
                  ? Fix.manual(
                      "Set " + PATH + " to the cluster's MapReduce archive, ending in #" + archive)
                  : Fix.safe(
                      "Use the archive that the " + donor.role() + " has",
                      view.set(PATH, String.valueOf(donor.raw(PATH)))));
    } else if (Deployment.runsMapReduce(view)
        && (donor != null || context.facts().distribution().is(Distribution.Vendor.CDP))
        && Deployment.knows(context, view, PATH)) {
      context
          .warning(
              PATH,
              "this cluster loads MapReduce from an archive, which this client does not name, so"
                  + " its jobs may not find MapReduce on the workers")
          .relatedTo(Classpath.MAPREDUCE)
          .fix(
              Fix.manual(
                  "Copy "
                      + PATH
                      + " and "
                      + Classpath.MAPREDUCE
                      + " from the cluster's own client configuration"));
    }
  }

  private static boolean findsJarsElsewhere(View view) {
    for (String key : Arrays.asList(Classpath.YARN, Classpath.MAPREDUCE)) {
      for (ClasspathEntry entry : Classpath.of(view, key).expandedEntries()) {
        String text = entry.text().trim().toLowerCase(Locale.ROOT);
        if (text.contains("mapred") && !text.contains("pwd") && !text.startsWith(".")) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A client needs the MapReduce framework archive, but"
                + " `mapreduce.application.framework.path` is not set.")
        .why(
            "HDP and CDP load MapReduce from an archive in HDFS. An application with a"
                + " configuration of its own often lacks the key, and its application master finds"
                + " no MapReduce. It is an error where the classpath leads only into the archive."
                + " Bigtop has no archive by design.")
        .symptom("Could not find or load main class org.apache.hadoop.mapreduce.v2.app.MRAppMaster")
        .fix(
            "Safe where another role's configuration names the archive that the classpath expects."
                + " Otherwise manual: the path and the classpath must be set together.")
        .source(
            "Cloudera's known issues, \"Third party applications do not launch\"; seen on Hadoop"
                + " 3.4.2. The fix is proven with a real job.")
        .example(
            Example.of(Classpath.MAPREDUCE, "$PWD/mr-framework/hadoop/lib/*")
                .in("historyserver/mapred-site.xml", PATH, "hdfs:///apps/mr.tar.gz#mr-framework"))
        .build();
  }
}
