package dev.yarnmend.rules.classpath;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** What one classpath entry gives a container on this host. Nothing is evaluated in a shell. */
@AutoValue
public abstract class Resolved {
  /** The outcome. */
  public enum Status {
    /** A wildcard that finds jars, or one jar. */
    JARS,
    /** A folder, which gives classes and resources but never its jars. */
    FOLDER,
    /** It depends on the container, a manager or a script. */
    UNKNOWN,
    /** A command that the launch script would run. */
    COMMAND,
    /** It is written in a way that Java does not expand. */
    MALFORMED,
    VARIABLE_BLOCKED,
    VARIABLE_UNSET,
    ABSENT,
    NO_JARS
  }

  public abstract ClasspathEntry entry();

  public abstract Status status();

  /** With its variables replaced, as far as they are known. */
  public abstract String path();

  public abstract String detail();

  /** The jars that are there, loaded or not. */
  abstract List<String> found();

  private static Resolved nothing(ClasspathEntry entry, Status status, String path, String detail) {
    return new AutoValue_Resolved(entry, status, path, detail, Collections.emptyList());
  }

  /**
   * Resolves each entry of a view's classpath against the cluster's host, which must be present.
   */
  public static List<Resolved> all(Classpath classpath, View view, Cluster cluster) {
    List<ContainerEnvironment> environments = ContainerEnvironment.behind(view, cluster);
    return Lists.map(classpath.expandedEntries(), entry -> worst(entry, environments, cluster));
  }

  /** Resolves an entry as written; empty if its properties expand to several entries, or none. */
  static Optional<Resolved> one(ClasspathEntry entry, View view, Cluster cluster) {
    List<ClasspathEntry> expanded = ClasspathEntry.split(view.expand(entry.text()));
    return expanded.size() == 1
        ? Optional.of(worst(expanded.get(0), ContainerEnvironment.behind(view, cluster), cluster))
        : Optional.empty();
  }

  /** Any group of NodeManagers may get the container. Only a variable can differ between them. */
  private static Resolved worst(
      ClasspathEntry entry, List<ContainerEnvironment> environments, Cluster cluster) {
    List<Resolved> outcomes = new ArrayList<>();
    for (ContainerEnvironment environment : environments) {
      if (outcomes.isEmpty() || !entry.variables(cluster.facts()).isEmpty()) {
        outcomes.add(of(entry, environment, cluster));
      }
    }
    return Collections.max(
        outcomes,
        Comparator.comparing(Resolved::status)
            .thenComparing(Resolved::detail)
            .thenComparing(Resolved::path));
  }

  private static Resolved of(
      ClasspathEntry entry, ContainerEnvironment environment, Cluster cluster) {
    String text = entry.path();
    if (entry.runsCommand()) {
      return nothing(
          entry,
          Status.COMMAND,
          text,
          "a command, which every worker would run; yarnmend does not");
    }
    if (entry.hasManagerToken(cluster.facts())) {
      return nothing(entry, Status.UNKNOWN, text, "the manager fills it in");
    }
    if (entry.isJoined() || text.matches("(?s)['~].*|.*%\\w+%.*")) {
      return nothing(
          entry, Status.MALFORMED, text, "Java gets it as written, and finds no such file");
    }
    for (String name : entry.variables(cluster.facts())) {
      if (ContainerEnvironment.isPerContainer(name) || Secrets.isSecretKey(name)) {
        return nothing(entry, Status.UNKNOWN, text, "$" + name + " is set for each container");
      } else if (environment.blocks(name)) {
        return nothing(
            entry,
            Status.VARIABLE_BLOCKED,
            text,
            "$"
                + name
                + " is not on the NodeManager's whitelist, so it is empty unless the application"
                + " sets it");
      } else if (environment.lacks(name)) {
        return nothing(
            entry,
            Status.VARIABLE_UNSET,
            text,
            "$" + name + " is neither in this environment nor in an env script, so it is empty");
      } else if (environment.value(name) == null) {
        return nothing(
            entry,
            Status.UNKNOWN,
            text,
            "$"
                + name
                + " comes from the NodeManager's launch script; export it to see this entry");
      }
    }
    String path = String.valueOf(ClasspathEntry.substitute(text, environment::value));
    if (path.contains("${")) {
      return nothing(
          entry, Status.UNKNOWN, path, "no property defines its ${...}; the submitting JVM must");
    }
    if (path.contains(":")) {
      return nothing(entry, Status.UNKNOWN, path, "its variable holds a classpath of its own");
    }
    return path.startsWith("/")
        ? onDisk(entry, path, Objects.requireNonNull(cluster.host()))
        : nothing(entry, Status.UNKNOWN, path, "it lies in the container's own folder");
  }

  private static Resolved onDisk(ClasspathEntry entry, String path, Host host) {
    boolean wildcard = path.endsWith("/*");
    String place = wildcard ? path.substring(0, path.length() - 1) : path;
    Host.Kind kind = host.kind(place);
    if (place.contains("*")) {
      return nothing(entry, Status.MALFORMED, path, "only a lone * at the end is a wildcard");
    }
    if (kind == Host.Kind.UNKNOWN) {
      return nothing(entry, Status.UNKNOWN, path, "this user may not look there");
    }
    if (kind == Host.Kind.ABSENT || (wildcard && kind == Host.Kind.FILE)) {
      return nothing(entry, Status.ABSENT, path, place + " does not exist");
    }
    if (kind == Host.Kind.FILE) {
      return new AutoValue_Resolved(
          entry,
          Status.JARS,
          path,
          "1 jar",
          Collections.singletonList(path.substring(path.lastIndexOf('/') + 1)));
    }
    List<String> jars = jarsIn(place, host);
    if (!wildcard) {
      return new AutoValue_Resolved(
          entry,
          Status.FOLDER,
          path,
          jars.isEmpty()
              ? "a folder"
              : "a folder, whose " + Lists.count(jars.size(), "jar") + " it does not load",
          jars);
    }
    return jars.isEmpty()
        ? nothing(entry, Status.NO_JARS, path, whyNoJars(place, host))
        : new AutoValue_Resolved(entry, Status.JARS, path, Lists.count(jars.size(), "jar"), jars);
  }

  private static List<String> jarsIn(String folder, Host host) {
    return Lists.filter(host.list(folder), name -> name.endsWith(".jar") || name.endsWith(".JAR"));
  }

  private static String whyNoJars(String folder, Host host) {
    for (String name : host.list(folder)) {
      if (name.toLowerCase(Locale.ROOT).endsWith(".jar")) {
        return folder + " has " + name + ", but Java takes only .jar and .JAR";
      }
    }
    for (String name : host.list(folder)) {
      if (!jarsIn(folder + name, host).isEmpty()) {
        return String.format(
            "%s has jars only in sub-folders such as %s, where a wildcard does not look",
            folder, name);
      }
    }
    return folder + " has no jars";
  }

  /** The jars that it loads. */
  public List<String> jars() {
    return status() == Status.JARS ? found() : Collections.emptyList();
  }

  /** For a folder, the jars in it that it does not load. */
  List<String> passedOver() {
    return status() == Status.FOLDER ? found() : Collections.emptyList();
  }
}
