package dev.yarnmend.restart;

import dev.yarnmend.Internal;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.settings.Window;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** What a run may do. An operator's run acts when asked; watch's acts only within its settings. */
@Internal
public final class RolloutPolicy {
  final Settings settings;

  /** Whether a role is restarted merely because the manager calls it stale. */
  final boolean takesAll;

  /** Whether this is watch's run. */
  final boolean automatic;

  /** Whether the process has been asked to end. Only the driver reads it. */
  final BooleanSupplier stopping;

  private RolloutPolicy(
      Settings settings, boolean takesAll, boolean automatic, BooleanSupplier stopping) {
    this.settings = settings;
    this.takesAll = takesAll;
    this.automatic = automatic;
    this.stopping = stopping;
  }

  public static RolloutPolicy ofOperator(Settings settings, boolean all) {
    return new RolloutPolicy(settings, all, false, () -> false);
  }

  public static RolloutPolicy ofWatch(Settings settings, BooleanSupplier stopping) {
    return new RolloutPolicy(settings, false, true, stopping);
  }

  /** Whether this run may look but not restart. */
  boolean onlyWatches() {
    return automatic && settings.is(Setting.AUTO_RESTART, "off");
  }

  /** Why no further step forward may begin. A rollback does not ask. */
  Optional<String> holdsBack(Survey survey) {
    if (survey.stopping()) {
      return Optional.of("asked to stop");
    }
    String window = settings.get(Setting.RESTART_WINDOW);
    return !automatic || Window.parse(window).isOpen(survey.now())
        ? Optional.empty()
        : Optional.of("the restart-window " + window + " is closed");
  }

  /** Why the stale roles are not this run's to roll. */
  Optional<String> forbids(Survey survey) {
    if (onlyWatches()) {
      return Optional.of("roles are stale, and auto-restart is off");
    }
    if (automatic
        && settings.is(Setting.AUTO_RESTART, "ours")
        && survey.pending().runs().isEmpty()
        && !survey.pending().onlyOurs()) {
      return Optional.of("roles are stale, but not for a fix of ours, and auto-restart is ours");
    }
    return holdsBack(survey);
  }
}
