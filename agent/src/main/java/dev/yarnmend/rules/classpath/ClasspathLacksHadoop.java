package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class ClasspathLacksHadoop extends Rule {
  /** An entry that plainly is the jars or the libraries of one part of Hadoop. */
  private static final class Layouts {
    static final Pattern PART =
        Pattern.compile(
            "(?:.*/share/hadoop/(common|hdfs|yarn|mapred(?=uce)|tools)(?:uce)?"
                + "|\\$\\{?HADOOP_(COMMON|HDFS|YARN|MAPRED)_HOME\\}?"
                + "|/usr/lib/hadoop-(hdfs|yarn|mapred(?=uce))(?:uce)?)(/lib)?/\\*");
  }

  ClasspathLacksHadoop() {
    super("classpath-lacks-hadoop", ClasspathRules.onUnix().needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!Deployment.runsMapReduce(view)
        || !(view.isSet(Classpath.YARN) || view.isSet(Classpath.MAPREDUCE))
        || view.isSet(Keys.FRAMEWORK_PATH)
        || context.facts().distribution().isCloudera()) {
      return;
    }
    List<String> missing = new ArrayList<>(Arrays.asList("common", "yarn", "mapred"));
    if (Values.seen(view, Keys.DEFAULT_FS).trim().startsWith("hdfs:")) {
      missing.add(1, "hdfs");
    }
    for (ClasspathEntry entry : Classpath.entriesInUse(view)) {
      Matcher part = Layouts.PART.matcher(entry.path());
      if (entry.isJoined() || !(part.matches() || ClasspathEntry.isConfFolder(entry.path()))) {
        return;
      }
      if (part.matches() && part.group(4) == null) {
        String name = part.group(part.group(1) != null ? 1 : part.group(2) != null ? 2 : 3);
        missing.remove(name.toLowerCase(Locale.ROOT));
      }
    }
    if (missing.remove("mapred")) {
      report(context, Classpath.MAPREDUCE, Classpath.YARN, "mapreduce");
    }
    if (!missing.isEmpty()) {
      report(context, Classpath.YARN, Classpath.MAPREDUCE, Lists.prose(missing));
    }
  }

  private static void report(Context context, String key, String other, String parts) {
    context
        .warning(
            key,
            "neither classpath has Hadoop's "
                + parts
                + " jars, so a job that does not bring them cannot start")
        .relatedTo(other)
        .manualFix("Add those folders, as 'hadoop classpath' prints them on a worker");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The classpaths of a MapReduce job leave out Hadoop's common, HDFS, YARN or MapReduce"
                + " jars.")
        .why(
            "Setting a classpath replaces Hadoop's own, so one that names only what was missing"
                + " loses the rest. A classpath with an entry that is not plainly one of Hadoop's"
                + " folders is passed over, since it may hold anything.")
        .symptom(
            ClasspathRules.NO_MASTER,
            "java.lang.NoClassDefFoundError: org/apache/hadoop/",
            "No FileSystem for scheme")
        .fix("Manual: the folders depend on the workers' layout.")
        .source("Hadoop's `MRApps`, 3.4.3.")
        .shownBy(
            Example.of(Deployment.FRAMEWORK, "yarn")
                .with(Classpath.YARN, "/opt/hadoop/share/hadoop/mapreduce/*"));
  }
}
