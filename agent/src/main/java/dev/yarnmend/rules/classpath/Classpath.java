package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Limits;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Severity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A classpath property as written, split into the entries that a container would get. */
public final class Classpath {
  public static final String YARN = "yarn.application.classpath";
  public static final String MAPREDUCE = "mapreduce.application.classpath";

  /**
   * What applications use when the keys are unset. Hadoop has these in code, not in its default
   * files.
   */
  private static final String YARN_DEFAULT =
      "$HADOOP_CONF_DIR,$HADOOP_COMMON_HOME/share/hadoop/common/*,$HADOOP_COMMON_HOME/share/hadoop/common/lib/*,"
          + "$HADOOP_HDFS_HOME/share/hadoop/hdfs/*,$HADOOP_HDFS_HOME/share/hadoop/hdfs/lib/*,$HADOOP_YARN_HOME/share/hadoop/yarn/*,$HADOOP_YARN_HOME/share/hadoop/yarn/lib/*";

  private static final String MAPREDUCE_DEFAULT =
      "$HADOOP_MAPRED_HOME/share/hadoop/mapreduce/*,$HADOOP_MAPRED_HOME/share/hadoop/mapreduce/lib/*";

  private final View view;
  private final String key;
  private final String text;

  private Classpath(View view, String key, String text) {
    this.view = view;
    this.key = key;
    this.text = text;
  }

  /** The value in force, or Hadoop's built-in one. */
  public static Classpath of(View view, String key) {
    String raw = view.raw(key);
    return new Classpath(
        view, key, raw != null ? raw : key.equals(YARN) ? YARN_DEFAULT : MAPREDUCE_DEFAULT);
  }

  /** YARN's classpath, and MapReduce's where jobs would use it. */
  public static List<Classpath> inUse(View view) {
    List<Classpath> used = new ArrayList<>(Collections.singleton(of(view, YARN)));
    boolean runsMapReduce = Deployment.runsMapReduce(view);
    if (view.isSet(MAPREDUCE) || (runsMapReduce && view.get(Keys.FRAMEWORK_PATH) == null)) {
      used.add(of(view, MAPREDUCE));
    }
    return used;
  }

  /** The expanded entries of {@link #inUse}, in a container's order. */
  static List<ClasspathEntry> entriesInUse(View view) {
    List<ClasspathEntry> entries = new ArrayList<>();
    for (Classpath classpath : inUse(view)) {
      entries.addAll(classpath.expandedEntries());
    }
    return entries;
  }

  /**
   * The values that somebody wrote: both keys, and any property that one of them takes entries
   * from.
   */
  static List<Classpath> written(View view) {
    List<Classpath> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<String> keys = new ArrayDeque<>(Arrays.asList(YARN, MAPREDUCE));
    while (!keys.isEmpty()) {
      String key = keys.remove();
      if (seen.add(key) && view.isSet(key) && !Secrets.isSecretKey(key)) {
        Classpath classpath = of(view, key);
        found.add(classpath);
        classpath.entries().stream()
            .map(ClasspathEntry::text)
            .filter(entry -> entry.startsWith("${") && entry.matches("\\$\\{[^${}]+\\}"))
            .forEach(entry -> keys.add(entry.substring(2, entry.length() - 1)));
      }
    }
    return found;
  }

  public String key() {
    return key;
  }

  public String text() {
    return text;
  }

  /** The entries as written. */
  public List<ClasspathEntry> entries() {
    return withinLimit(ClasspathEntry.split(text));
  }

  /** The entries after the client has expanded {@code ${...}}. */
  public List<ClasspathEntry> expandedEntries() {
    return withinLimit(ClasspathEntry.split(view.expand(text)));
  }

  private List<ClasspathEntry> withinLimit(List<ClasspathEntry> entries) {
    if (entries.size() > Limits.CLASSPATH_ENTRIES) {
      throw new Unknowable(key + " has more than " + Limits.CLASSPATH_ENTRIES + " entries");
    }
    return entries;
  }

  /** The value with each entry as the function gives it. */
  String rewritten(Function<ClasspathEntry, String> rewrite) {
    StringBuilder value = new StringBuilder();
    int done = 0;
    for (ClasspathEntry entry : entries()) {
      value.append(text, done, entry.start).append(rewrite.apply(entry));
      done = entry.end;
    }
    return value.append(text, done, text.length()).toString();
  }

  String replacing(ClasspathEntry entry, String replacement) {
    return text.substring(0, entry.start) + replacement + text.substring(entry.end);
  }

  /** MapReduce's classpath, where jobs put it after this one. */
  @Nullable Classpath next() {
    List<Classpath> used = inUse(view);
    return key.equals(YARN) && used.size() > 1 && view.trimmed(Keys.FRAMEWORK_PATH).isEmpty()
        ? used.get(1)
        : null;
  }

  Edit becoming(String value) {
    return view.set(key, value);
  }

  /** Begins a finding that points at one of the entries as written. */
  Finding.Builder report(Context context, Severity severity, ClasspathEntry entry, String message) {
    return context.report(severity, key, message).subjectAt(entry.text(), entry.start);
  }

  Finding.Builder error(Context context, ClasspathEntry entry, String message) {
    return report(context, Severity.ERROR, entry, message);
  }
}
