package dev.yarnmend.restart;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.settings.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a run may do: an operator's runs when asked, and watch's only within its settings. */
public final class Mandate {
  /** Staleness that comes back with a new revision each time would otherwise be a loop. */
  private static final int STARTS_A_DAY = 3;

  private final boolean all;
  private final @Nullable Settings automatic;
  private final BooleanSupplier stopping;

  private Mandate(boolean all, @Nullable Settings automatic, BooleanSupplier stopping) {
    this.all = all;
    this.automatic = automatic;
    this.stopping = stopping;
  }

  /** With {@code all}, a role is restarted for the manager's mark alone. */
  public static Mandate ofOperator(boolean all) {
    return new Mandate(all, null, () -> false);
  }

  public static Mandate ofWatch(Settings settings, BooleanSupplier stopping) {
    return new Mandate(false, settings, stopping);
  }

  boolean takesAll() {
    return all;
  }

  boolean isAutomatic() {
    return automatic != null;
  }

  boolean isStopping() {
    return stopping.getAsBoolean();
  }

  boolean isOff() {
    return automatic != null && automatic.is(Setting.AUTO_RESTART, "off");
  }

  /** Why no further step may begin. A rollback does not ask. */
  Optional<String> holdsBack(Instant now) {
    if (isStopping()) {
      return Optional.of("asked to stop");
    }
    return automatic == null || Window.parse(automatic.get(Setting.RESTART_WINDOW)).isOpen(now)
        ? Optional.empty()
        : Optional.of("the restart-window " + automatic.get(Setting.RESTART_WINDOW) + " is closed");
  }

  /** Why these stale roles are not this run's to roll. */
  Optional<String> forbids(Pending pending, Instant now) {
    if (automatic == null) {
      return Optional.empty();
    }
    if (automatic.is(Setting.AUTO_RESTART, "ours")
        && pending.runs().isEmpty()
        && !pending.onlyOurs()) {
      return Optional.of("roles are stale, but not for a fix of ours, and auto-restart is ours");
    }
    return holdsBack(now);
  }

  /** Counts a new rollout, or refuses if there have been too many. */
  void count(Ledger ledger, Instant now) {
    ledger.automaticStarts.removeIf(start -> start.isBefore(now.minus(Duration.ofDays(1))));
    if (ledger.automaticStarts.size() >= STARTS_A_DAY) {
      throw new Refusal(
          "watch has begun "
              + STARTS_A_DAY
              + " rollouts in 24 hours, and roles are stale again; find what keeps changing, or run"
              + " restart");
    }
    ledger.automaticStarts.add(now);
  }
}
