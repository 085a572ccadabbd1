package dev.yarnmend.rules;

import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.util.Collection;
import java.util.List;

/**
 * The built-in rules.
 *
 * @deprecated use {@link RuleSet}
 */
@Deprecated
public final class Rules {
  private Rules() {}

  public static List<Rule> all() {
    return RuleSet.builtIn().all();
  }

  public static List<Rule> named(Collection<String> ids, Setting setting) {
    return RuleSet.builtIn().named(ids, setting);
  }

  public static List<Rule> selectedBy(Settings settings) {
    return RuleSet.builtIn().selectedBy(settings);
  }
}
