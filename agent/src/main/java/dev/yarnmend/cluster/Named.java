package dev.yarnmend.cluster;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Enum constants as users spell them: lower case, with hyphens. */
public final class Named {
  private Named() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with this name; {@code what} names the kind in the error. */
  public static <E extends Enum<E>> E parse(Class<E> type, String name, String what) {
    List<String> names = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      if (of(constant).equalsIgnoreCase(name.trim())) {
        return constant;
      }
      names.add(of(constant));
    }
    String hint = Spelling.hint(name, names);
    throw new Refusal(
        "unknown "
            + what
            + " '"
            + name
            + "'"
            + (hint.isEmpty() ? "; use one of " + String.join(", ", names) : hint));
  }
}
