package dev.yarnmend.connector.ambari;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Quotes values for Ambari, which renders each as a Jinja template and an unknown name as nothing.
 * Tags that the stored value had, and the stack's variables, are kept. Any other brace that would
 * open a tag is quoted.
 */
final class Jinja {
  private static final Pattern QUOTED = Pattern.compile("\\{\\{ '(\\{[{%#])' \\}\\}");
  private static final Pattern OPENING = Pattern.compile("\\{[{%#]");
  private static final Pattern TAG =
      Pattern.compile("(?s)\\{\\{.{0,2000}?\\}\\}|\\{%.{0,2000}?%\\}|\\{#.{0,2000}?#\\}");
  private static final Pattern VARIABLE = Pattern.compile("\\{\\{ *([a-z]\\w*) *\\}\\}");

  /** The variables that YARN's scripts define on every stack, whether or not a value uses them. */
  private static final List<String> STACK_VARIABLES =
      Arrays.asList(
          "hadoop_home", "hadoop_conf_dir", "hadoop_yarn_home", "stack_root", "java64_home");

  private final Set<String> variables = new HashSet<>(STACK_VARIABLES);

  /** Learns the stack's variables from the values that use them. */
  Jinja(Configs configs) {
    for (Place place : configs.places()) {
      Config config = configs.get(place);
      for (String key :
          ConfigTypes.isChecked(place.type()) ? config.keys() : Collections.<String>emptySet()) {
        Matcher variable = VARIABLE.matcher(String.valueOf(config.get(key)));
        while (variable.find()) {
          variables.add(variable.group(1));
        }
      }
    }
  }

  /** A stored value as rules see it: with its tags, and quoted braces as plain ones. */
  static String unquote(String stored) {
    return stored.contains("{{ '") ? QUOTED.matcher(stored).replaceAll("$1") : stored;
  }

  /** What to store so that it reads back as {@code value}, in place of {@code stored}. */
  String quote(String value, String stored) {
    Set<String> own = new HashSet<>();
    Matcher tag = TAG.matcher(QUOTED.matcher(stored).replaceAll(""));
    while (tag.find()) {
      own.add(tag.group());
    }
    StringBuilder quoted = new StringBuilder();
    Matcher opening = OPENING.matcher(value);
    int done = 0;
    while (opening.find(done)) {
      quoted.append(value, done, opening.start());
      tag.reset(value).region(opening.start(), value.length());
      if (tag.lookingAt() && (own.contains(tag.group()) || isNewVariable(tag.group(), stored))) {
        quoted.append(tag.group());
        done = tag.end();
      } else {
        quoted.append("{{ '").append(opening.group()).append("' }}");
        done = opening.end();
      }
    }
    return quoted.append(value, done, value.length()).toString();
  }

  /** Whether the tag is a stack variable that the edit adds. One that was quoted stays quoted. */
  private boolean isNewVariable(String tag, String stored) {
    Matcher variable = VARIABLE.matcher(tag);
    return variable.matches()
        && variables.contains(variable.group(1))
        && !unquote(stored).contains(tag);
  }
}
