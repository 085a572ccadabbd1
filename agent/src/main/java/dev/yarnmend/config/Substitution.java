package dev.yarnmend.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's expansion of {@code ${name}}, with its limit and its habit of stopping at an unknown
 * name.
 */
public final class Substitution {
  private static final int MAX_STEPS = 20;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$ ]+)\\}");

  /** Stands for the dollar of a reference that is left for the reader's own process to resolve. */
  private static final char DEFERRED = '\uFFFF';

  /** What the names in a value refer to. */
  public interface Scope {
    /** The raw value of a system property or key, or null. */
    @Nullable String lookUp(String name);

    @Nullable String environment(String name);

    /** Whether the real reader would resolve this name although we cannot. It stays as written. */
    boolean isDeferred(String name);
  }

  private Substitution() {}

  /** The expanded value, or null where Hadoop would throw: a cycle, or 20 references. */
  public static @Nullable String expand(String value, Scope scope, Dialect dialect) {
    if (!value.contains("${")) {
      return value;
    }
    String text = value;
    for (int step = 0; step < MAX_STEPS && text.length() <= Limits.VALUE_CHARS; step++) {
      Matcher reference = REFERENCE.matcher(text);
      String replacement = reference.find() ? resolve(reference.group(1), scope, dialect) : null;
      if (replacement == null) {
        return text.replace(DEFERRED, '$');
      }
      if (dialect.isHadoop3() && replacement.contains(reference.group())) {
        return value;
      }
      text = text.substring(0, reference.start()) + replacement + text.substring(reference.end());
    }
    return null;
  }

  private static @Nullable String resolve(String name, Scope scope, Dialect dialect) {
    boolean fromEnvironment = dialect.isHadoop3() && name.startsWith("env.") && name.length() > 4;
    if ((fromEnvironment || !name.startsWith("env.")) && scope.isDeferred(name)) {
      return DEFERRED + "{" + name + "}";
    }
    String value = fromEnvironment ? environment(name.substring(4), scope) : null;
    return value != null ? value : scope.lookUp(name);
  }

  private static @Nullable String environment(String expression, Scope scope) {
    int dash = expression.indexOf('-');
    if (dash < 0) {
      return scope.environment(expression);
    }
    boolean emptyIsUnset = dash > 0 && expression.charAt(dash - 1) == ':';
    String value = scope.environment(expression.substring(0, emptyIsUnset ? dash - 1 : dash));
    return value == null || (emptyIsUnset && value.isEmpty())
        ? expression.substring(dash + 1)
        : value;
  }
}
