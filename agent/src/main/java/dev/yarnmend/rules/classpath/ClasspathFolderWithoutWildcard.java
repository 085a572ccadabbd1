package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Severity;
import java.util.Optional;
import java.util.regex.Pattern;

final class ClasspathFolderWithoutWildcard extends EntryRule {
  private static final Pattern JAR_FOLDER =
      Pattern.compile(".*/(lib|jars|share/hadoop/(common|hdfs|yarn|mapreduce))/?");

  ClasspathFolderWithoutWildcard() {
    super("classpath-folder-without-wildcard");
  }

  @Override
  void check(Context context, Classpath classpath, ClasspathEntry entry) {
    if (entry.text().contains("*")
        || entry.path().endsWith(".jar")
        || ClasspathEntry.isConfFolder(entry.path())) {
      return;
    }
    Optional<Resolved> onHost =
        context.cluster().host() == null
            ? Optional.empty()
            : Resolved.one(entry, context.view(), context.cluster())
                .filter(resolved -> resolved.status() == Resolved.Status.FOLDER);
    String starred = entry.path().replaceFirst("/*$", "/*");
    if ((onHost.isPresent()
            ? onHost.get().passedOver().isEmpty()
            : !JAR_FOLDER.matcher(entry.path()).matches())
        || namesJarsIn(classpath, starred.substring(0, starred.length() - 1))) {
      return;
    }
    boolean onlyJars =
        onHost.isPresent()
            && onHost.get().passedOver().size() == context.host().list(onHost.get().path()).size();
    String mended = classpath.replacing(entry, entry.text() + "," + starred);
    classpath
        .report(
            context,
            onlyJars ? Severity.ERROR : Severity.WARNING,
            entry,
            entry.text() + " has no /* at its end, so the jars in it are not loaded")
        .fix(
            onlyJars
                ? ClasspathRepair.fix(context, classpath, "Add the folder's jars", mended)
                : Fix.unsafe(
                    "Add the folder's jars",
                    "they may hide classes of later entries",
                    classpath.becoming(mended)));
  }

  private static boolean namesJarsIn(Classpath classpath, String folder) {
    return classpath.entries().stream()
        .map(ClasspathEntry::path)
        .anyMatch(
            path ->
                path.startsWith(folder)
                    && path.indexOf('/', folder.length()) < 0
                    && (path.endsWith("*") || path.endsWith(".jar")));
  }

  @Override
  public Doc doc() {
    return Doc.of("A folder of jars is on the classpath without `/*`.")
        .why(
            "Java takes a folder's classes and resources, but not its jars. With `--on-host` the"
                + " folder's content decides; without it, only names such as `lib` are reported.")
        .symptom(ClasspathRules.NO_MASTER)
        .fix(
            "The folder stays, and its jars are added: safe where this host shows that it"
                + " holds nothing but jars, and otherwise unsafe, since it may be there for its"
                + " resources."
                + ClasspathRepair.FIX)
        .safeBecause(ClasspathRepair.SAFE_BECAUSE)
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(Example.of(Classpath.YARN, "/etc/hadoop/conf,/opt/hadoop/lib"));
  }
}
