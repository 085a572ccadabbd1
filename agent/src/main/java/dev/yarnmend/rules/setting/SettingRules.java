package dev.yarnmend.rules.setting;

import dev.yarnmend.rules.Rule;
import java.util.Collections;
import java.util.List;

/** Rules that only carry out a setting. */
public final class SettingRules {
  private SettingRules() {}

  public static List<Rule> all() {
    return Collections.singletonList(new PropertyDiffers());
  }
}
