package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.settings.Setting;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class ClasspathEntryMissing extends Rule {
  ClasspathEntryMissing() {
    super("classpath-entry-missing", Scope.clientOrDaemonCopy().servingSetting());
  }

  @Override
  protected void check(Context context) {
    List<String> wanted = context.settings().list(Setting.CLASSPATH_ADD);
    if (wanted.isEmpty()) {
      return;
    }
    Classpath classpath = Classpath.of(context.view(), Classpath.YARN);
    Set<String> present =
        Stream.concat(classpath.entries().stream(), classpath.expandedEntries().stream())
            .map(ClasspathEntryMissing::normal)
            .collect(Collectors.toSet());
    List<String> missing =
        wanted.stream()
            .flatMap(entry -> ClasspathEntry.split(entry).stream())
            .filter(entry -> present.add(normal(entry)))
            .map(ClasspathEntry::text)
            .collect(Collectors.toList());
    if (!missing.isEmpty()) {
      context
          .warning(
              Classpath.YARN,
              "the classpath lacks " + Lists.prose(missing) + ", which classpath-add asks for")
          .fix(
              Fix.safe(
                  "Add " + Lists.prose(missing),
                  classpath.becoming(Lists.append(classpath.text(), missing))));
    }
  }

  private static String normal(ClasspathEntry entry) {
    return entry.path().replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "`yarn.application.classpath` lacks an entry that the `classpath-add` setting names.")
        .why(
            "Setting the key by hand replaces Hadoop's built-in classpath. This rule adds to the"
                + " list in force, so nothing is lost. A MapReduce job with a framework archive"
                + " does not use this key.")
        .fix(
            "Safe: the entries are added. MapReduce's own classpath and a job's jars come"
                + " after them.")
        .safeBecause("The operator asked for the entries, and they go last in this list.")
        .source("The `classpath-add` setting.")
        .shownBy(
            Example.of(Classpath.YARN, "/etc/hadoop/conf,/opt/hadoop/lib/*")
                .option("classpath-add", "/opt/connectors/*"));
  }
}
