package dev.yarnmend.rules.jvm;

import dev.yarnmend.cluster.EnvScripts;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.JavaRelease;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.ShellScript;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Java of one role, as its scripts set it up. */
final class Jvm {
  private final View view;
  private final Facts facts;
  private final List<ShellScript.Variable> variables;

  private Jvm(Context context) {
    view = context.view();
    facts = context.facts();
    variables = EnvScripts.of(view);
  }

  static Jvm of(Context context) {
    return context.derived(Jvm.class, () -> new Jvm(context));
  }

  /** The major version: from --java, else from the scripts' JAVA_HOME, else from this host's. */
  @Nullable Integer version() {
    List<ShellScript.Variable> home =
        EnvScripts.behind(variables, Collections.singleton("JAVA_HOME"), true);
    Integer scripted =
        home.isEmpty() || "--java".equals(facts.evidence().get("java"))
            ? null
            : JavaRelease.ofHome(home.get(0).value);
    return scripted != null ? scripted : facts.java();
  }

  /** The variable that holds this role's own options. */
  String ownVariable() {
    switch (view.role()) {
      case RESOURCEMANAGER:
        return "YARN_RESOURCEMANAGER_OPTS";
      case NODEMANAGER:
        return "YARN_NODEMANAGER_OPTS";
      case HISTORYSERVER:
        return facts.hadoop().major() >= 3
            ? "MAPRED_HISTORYSERVER_OPTS"
            : "HADOOP_JOB_HISTORYSERVER_OPTS";
      default:
        return "HADOOP_CLIENT_OPTS";
    }
  }

  /** The assignments that reach the command line: surely, or possibly. */
  List<ShellScript.Variable> options(boolean surely) {
    List<String> names =
        new ArrayList<>(Arrays.asList(ownVariable(), "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
    boolean yarnDaemon = view.role() == Role.RESOURCEMANAGER || view.role() == Role.NODEMANAGER;
    // Hadoop 2's yarn script has a variable of its own; in Hadoop 3 it replaces the common one.
    if (!yarnDaemon || facts.hadoop().major() >= 3 || !surely) {
      names.add("HADOOP_OPTS");
    }
    if (yarnDaemon) {
      names.add("YARN_OPTS");
    }
    if (!surely) {
      names.addAll(Arrays.asList("JDK_JAVA_OPTIONS", "HADOOP_JOB_HISTORYSERVER_OPTS"));
    }
    return EnvScripts.behind(variables, names, surely);
  }

  /** Whether the text may be on the command line. */
  boolean mayHave(String text) {
    return options(false).stream().anyMatch(variable -> variable.value.contains(text));
  }

  boolean hasScripts() {
    return view.text("hadoop-env.sh").isPresent() || view.text("yarn-env.sh").isPresent();
  }
}
