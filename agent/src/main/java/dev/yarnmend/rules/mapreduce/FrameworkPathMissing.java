package dev.yarnmend.rules.mapreduce;

import static dev.yarnmend.rules.mapreduce.MapReduceRules.PATH;

import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.Facts;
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
import dev.yarnmend.rules.Values;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.ClasspathEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    List<View> donors = new ArrayList<>();
    for (View other : context.cluster().views()) {
      if (other.isSet(PATH)
          && (archive == null || MapReduceRules.linkName(other.get(PATH, "")).equals(archive))) {
        donors.add(other);
      }
    }
    if (archive != null) {
      String path = pathFor(context, donors);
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
              path == null
                  ? Fix.manual(
                      "Set " + PATH + " to the cluster's MapReduce archive, ending in #" + archive)
                  : Fix.safeUnless(
                      risk(view, donors),
                      "Use the archive that the other roles have",
                      view.set(PATH, path)));
    } else if (Deployment.runsMapReduce(view)
        && (!donors.isEmpty() || context.facts().distribution().is(Distribution.Vendor.CDP))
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

  /** The one path that the others have, if it means the same to this client. */
  private static @Nullable String pathFor(Context context, List<View> donors) {
    View view = context.view();
    Set<String> paths = new HashSet<>();
    for (View donor : donors) {
      String raw = String.valueOf(donor.raw(PATH));
      String path = donor.get(PATH, "").trim();
      // What we see of Cloudera's parameter has its {version} filled in by a guess.
      boolean rendered = context.facts().manager() == Facts.Manager.CLOUDERA;
      if (rendered || Values.isUnfilled(path) || !view.expand(raw).trim().equals(path)) {
        return null;
      }
      paths.add(raw);
    }
    return paths.size() == 1 ? paths.iterator().next() : null;
  }

  private static @Nullable String risk(View view, List<View> donors) {
    for (View donor : donors) {
      String path = donor.get(PATH, "").trim();
      boolean sameDefault =
          Values.seen(donor, "fs.defaultFS").equals(Values.seen(view, "fs.defaultFS"));
      if (!path.matches("(?!file:)\\w+://[^/].*")
          && !(sameDefault && path.matches("(hdfs:)?/.*"))) {
        return "the path leads into a file system that this client may not share";
      }
    }
    return mayWorkToday(view)
        ? "jobs that find MapReduce without the archive today would need it, and load its classes"
        : null;
  }

  /** Any entry but the archive and Hadoop's other parts may hold MapReduce. */
  private static boolean mayWorkToday(View view) {
    for (String key : Arrays.asList(Classpath.YARN, Classpath.MAPREDUCE)) {
      for (ClasspathEntry entry : Classpath.of(view, key).expandedEntries()) {
        if (!entry
            .text()
            .matches(
                "([${]+PWD|\\./).*|.*(CONF_DIR\\W*|/conf|/etc/hadoop)/?|.*/share/hadoop/(common|hdfs|yarn)(/lib)?/\\*")) {
          return true;
        }
      }
    }
    return !Deployment.runsMapReduce(view);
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
            "The path is copied where the other roles agree on one: safe if it leads into"
                + " the same file system and the classpath has no other place for MapReduce, "
                + "and otherwise unsafe. Manual where it has a `${hdp.version}` that the client"
                + " lacks or Cloudera's `{version}`, and where no role has it.")
        .safeBecause(
            "The client's classpath has MapReduce only inside the archive, so none of its"
                + " jobs starts today.")
        .source(
            "Cloudera's known issues, \"Third party applications do not launch\"; seen on Hadoop"
                + " 3.4.2. The fix is proven with a real job.")
        .example(
            Example.of(Classpath.MAPREDUCE, "$PWD/mr-framework/hadoop/lib/*")
                .with(Deployment.FRAMEWORK, "yarn")
                .in("historyserver/mapred-site.xml", PATH, "hdfs:///apps/mr.tar.gz#mr-framework"))
        .build();
  }
}
