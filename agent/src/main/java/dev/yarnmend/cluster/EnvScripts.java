package dev.yarnmend.cluster;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that a role's {@code *-env.sh} files assign. The files are read, never run. */
public final class EnvScripts {
  public static final List<String> NAMES =
      Collections.unmodifiableList(Arrays.asList("hadoop-env.sh", "yarn-env.sh", "mapred-env.sh"));

  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "[ \\t]*(?:export[ \\t]+)?([A-Za-z_]\\w*)=(?:\"([^\"]*)\"|'([^']*)'|(\\S*)).*");

  private EnvScripts() {}

  /** The last value that each name is given, as written, whatever condition it stands under. */
  public static Map<String, String> assignments(View view) {
    Map<String, String> assigned = new LinkedHashMap<>();
    for (String script : NAMES) {
      for (String line : view.text(script).orElse("").split("\\R")) {
        Matcher assignment = ASSIGNMENT.matcher(line);
        if (assignment.matches()) {
          assigned.put(
              assignment.group(1),
              assignment.group(
                  assignment.group(2) != null ? 2 : assignment.group(3) != null ? 3 : 4));
        }
      }
    }
    return assigned;
  }
}
