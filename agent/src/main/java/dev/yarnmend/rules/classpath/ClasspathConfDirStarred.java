package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Host;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Severity;

final class ClasspathConfDirStarred extends EntryRule {
  ClasspathConfDirStarred() {
    super("classpath-conf-dir-starred");
  }

  @Override
  void check(Context context, Classpath classpath, ClasspathEntry entry) {
    String folder = entry.path().replaceFirst("\\*$", "");
    if (!entry.path().endsWith("/*")
        || !isConfiguration(context, folder)
        || Classpath.written(context.view()).stream()
            .flatMap(any -> any.entries().stream())
            .anyMatch(other -> isConfiguration(context, other.path()))) {
      return;
    }
    // A MapReduce job carries its own configuration; other application masters need the folder.
    classpath
        .report(
            context,
            classpath.key().equals(Classpath.MAPREDUCE) ? Severity.WARNING : Severity.ERROR,
            entry,
            entry.text()
                + " gives only jars, so an application master finds no yarn-site.xml and waits for"
                + " 0.0.0.0:8030")
        .fix(
            ClasspathRepair.fix(
                context,
                classpath,
                "Name the folder without the star as well",
                classpath.replacing(entry, folder + "," + entry.text())));
  }

  private static boolean isConfiguration(Context context, String folder) {
    Host host = context.cluster().host();
    return ClasspathEntry.isConfFolder(folder)
        || (host != null
            && folder.startsWith("/")
            && host.kind(folder.replaceFirst("/+$", "") + "/yarn-site.xml") == Host.Kind.FILE);
  }

  @Override
  public Doc doc() {
    return Doc.of("The classpath names the configuration folder only with `/*` after it.")
        .why(
            "A wildcard contributes jars and nothing else. The application master then runs on"
                + " Hadoop's defaults, and retries the ResourceManager at 0.0.0.0 until it is"
                + " killed.")
        .symptom(
            "Connecting to ResourceManager at /0.0.0.0:8030",
            "Retrying connect to server: 0.0.0.0/0.0.0.0:8030")
        .fix(
            "Safe: the folder is added. The starred entry stays, since a worker may keep "
                + "jars there."
                + ClasspathRepair.FIX)
        .safeBecause(ClasspathRepair.SAFE_BECAUSE)
        .source("Seen on Hadoop 3.4.2.")
        .shownBy(Example.of(Classpath.YARN, "/etc/hadoop/conf/*,/opt/hadoop/lib/*"));
  }
}
