package dev.yarnmend.rules.upgrade;

import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Faults of the change from one release to another, which neither has alone. */
public final class UpgradeRules {
  private UpgradeRules() {}

  public static List<Rule> all() {
    return Arrays.asList(new RollingUpgradeFailsServiceCheck(), new WhitelistStartsToMatter());
  }
}
