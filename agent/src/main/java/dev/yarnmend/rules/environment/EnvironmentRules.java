package dev.yarnmend.rules.environment;

import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Faults in the environment that containers get. */
public final class EnvironmentRules {
  private EnvironmentRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new WhitelistEntryPadded(),
        new WhitelistNameMissing(),
        new WhitelistLacksJavaHome(),
        new EnvironmentListMalformed(),
        new WhitelistNameNotDelivered());
  }
}
