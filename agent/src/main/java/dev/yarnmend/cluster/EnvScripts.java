package dev.yarnmend.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that a role's {@code *-env.sh} files assign. The files are read, never run. */
public final class EnvScripts {
  public static final List<String> NAMES =
      Collections.unmodifiableList(Arrays.asList("hadoop-env.sh", "yarn-env.sh", "mapred-env.sh"));

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{?(\\w*)");

  private EnvScripts() {}

  /** The last value that each name is given, as written, whatever condition it stands under. */
  public static Map<String, String> assignments(View view) {
    Map<String, String> assigned = new LinkedHashMap<>();
    for (ConfigFile script : EnumSet.range(ConfigFile.HADOOP_ENV, ConfigFile.MAPRED_ENV)) {
      view.layer(script)
          .entries()
          .forEach(entry -> assigned.put(entry.key(), entry.raw() == null ? "" : entry.raw()));
    }
    return assigned;
  }

  /** The assignments in the scripts that this role's launcher loads, in order. */
  public static List<ShellScript.Variable> of(View view) {
    List<ShellScript.Variable> variables = new ArrayList<>();
    for (String script :
        Arrays.asList(
            "hadoop-env.sh", view.role() == Role.HISTORYSERVER ? "mapred-env.sh" : "yarn-env.sh")) {
      String text = view.text(script).orElse("");
      if (!text.isEmpty()) {
        variables.addAll(ShellScript.read(script, text));
      }
    }
    return variables;
  }

  /**
   * The assignments whose text ends up in these variables, the last first. With {@code surely},
   * only those that do so whichever way the conditions fall.
   */
  public static List<ShellScript.Variable> behind(
      List<ShellScript.Variable> variables, Collection<String> names, boolean surely) {
    Set<String> wanted = new HashSet<>(names);
    List<ShellScript.Variable> parts = new ArrayList<>();
    for (int i = variables.size() - 1; i >= 0; i--) {
      ShellScript.Variable variable = variables.get(i);
      if (!wanted.contains(variable.name)) {
        continue;
      }
      Set<String> references = references(variable.value);
      if (!references.contains(variable.name) && (surely || !variable.conditional)) {
        wanted.remove(variable.name);
      }
      if (!surely || !variable.conditional) {
        parts.add(variable);
        wanted.addAll(references);
      }
    }
    return parts;
  }

  private static Set<String> references(String value) {
    Set<String> names = new HashSet<>();
    for (Matcher reference = REFERENCE.matcher(value); reference.find(); ) {
      names.add(reference.group(1));
    }
    return names;
  }
}
