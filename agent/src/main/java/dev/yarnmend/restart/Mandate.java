package dev.yarnmend.restart;

import dev.yarnmend.settings.Settings;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Release 0.1's name for a {@link RolloutPolicy}.
 *
 * @deprecated use {@link RolloutPolicy}
 */
@Deprecated
public final class Mandate {
  final Function<Settings, RolloutPolicy> policy;

  private Mandate(Function<Settings, RolloutPolicy> policy) {
    this.policy = policy;
  }

  public static Mandate ofOperator(boolean all) {
    return new Mandate(settings -> RolloutPolicy.ofOperator(settings, all));
  }

  public static Mandate ofWatch(Settings settings, BooleanSupplier stopping) {
    return new Mandate(unused -> RolloutPolicy.ofWatch(settings, stopping));
  }
}
