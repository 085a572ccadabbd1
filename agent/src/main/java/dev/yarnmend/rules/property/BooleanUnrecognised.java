package dev.yarnmend.rules.property;

import dev.yarnmend.catalogue.Property;
import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class BooleanUnrecognised extends Rule {
  /** Hadoop 2.6 described this switch with 1 and 0, and HDP ships it so. */
  private static final String HDP_STOCK = "mapreduce.reduce.shuffle.fetch.retry.enabled";

  BooleanUnrecognised() {
    super("boolean-unrecognised", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    for (TypedValue typed : TypedValue.in(context)) {
      String value = typed.value.trim();
      if (typed.property.type() != Property.Type.BOOLEAN
          || value.isEmpty()
          || value.equalsIgnoreCase("true")
          || value.equalsIgnoreCase("false")) {
        continue;
      }
      String meant = meant(value.toLowerCase(Locale.ROOT).replace("\"", "").replace("'", ""));
      String fallback = typed.property.codeDefault();
      boolean harmless =
          fallback.equals(meant) || (typed.key.equals(HDP_STOCK) && !context.isApache());
      context
          .report(
              harmless ? Severity.NOTE : Severity.WARNING,
              typed.key,
              String.format(
                  "'%s' is neither true nor false, so Hadoop silently uses %s",
                  value, fallback.isEmpty() ? "its default" : fallback))
          .fix(typed.correctedTo(meant, context.view(), "Write true or false"));
    }
  }

  private static @Nullable String meant(String value) {
    if (Arrays.asList("1", "yes", "y", "on", "enabled", "enable").contains(value)) {
      return "true";
    }
    return Arrays.asList("0", "no", "n", "off", "disabled", "disable").contains(value)
        ? "false"
        : Typos.meant(value, Arrays.asList("true", "false"));
  }

  @Override
  public Doc doc() {
    return Doc.of("A switch is neither `true` nor `false`.")
        .why(
            "Hadoop takes `1`, `yes` or `ture` for no value at all and uses the default in its"
                + " code, without a message. It is only a note where that default is what was"
                + " meant.")
        .fix("Unsafe: the switch gets the value that seems meant, which may change its feature.")
        .source("Hadoop's `Configuration.getBoolean`.")
        .shownBy(Example.of("yarn.log-aggregation-enable", "yes"));
  }
}
