package dev.yarnmend.restart;

import dev.yarnmend.plan.Run;
import dev.yarnmend.restart.Edge.Transition;
import dev.yarnmend.restart.RolloutResult.Ending;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a run has anything to do. This takes no lock, so that watch never blocks a fix. */
final class IdleMoves {
  private IdleMoves() {}

  static Transition start(RolloutState state, RolloutPolicy policy) {
    boolean asked =
        !policy.automatic && (!state.isSettled() || policy.takesAll || state.cause().isPresent());
    return (asked ? Edge.LOCK : Edge.LOOK).keep(state);
  }

  static Transition look(RolloutState state, Survey survey, RolloutPolicy policy) {
    boolean unchanged = survey.revision().equals(state.revision());
    if (unchanged && state.halt().isPresent()) {
      return idle(state, Ending.HALTED, state.halt().get());
    }
    if (!policy.onlyWatches()
        && (state.attempt().isPresent() || (state.isRollingBack() && !state.halt().isPresent()))) {
      return Edge.LOCK.keep(state);
    }
    RolloutState current = state.at(survey.revision());
    RemainingSteps remaining = RemainingSteps.asTheManagerSays(survey, current, policy.settings);
    if (remaining.hasDueRoles()) {
      return policy
          .forbids(survey)
          .map(why -> idle(state, Ending.WAITING, why))
          .orElseGet(() -> Edge.LOCK.keep(state));
    }
    if (state.isSettled() && unchanged && state.cause().isPresent()) {
      return idle(state, Ending.UNDONE, state.cause().get());
    }
    if (!policy.onlyWatches() && !(state.isSettled() && survey.pending().runs().isEmpty())) {
      return Edge.LOCK.keep(state);
    }
    RolloutState ended = RolloutMachine.endedIdle(state, remaining);
    Run live = liveByHand(state, survey);
    if (live == null) {
      return Edge.IDLE.keep(ended);
    }
    return state.memory().locked()
        ? Edge.LIVE_BY_HAND.keep(ended.settled(live.id(), false))
        : Edge.LOCK.keep(ended.remembering(memory -> memory.toNote(live)));
  }

  /**
   * The last of our fixes, if the manager's own restart has made them live. Unless that is noted, a
   * later failure would undo them.
   */
  private static @Nullable Run liveByHand(RolloutState state, Survey survey) {
    Run last = survey.pending().last().orElse(null);
    return last != null
            && state.isSettled()
            && !survey.hasStaleRoles()
            && survey.now().isAfter(last.time().plus(ForwardMoves.STALENESS_LAG))
        ? last
        : null;
  }

  /** A run that wanted the lock only to note a fix as live has still done its job without it. */
  static Optional<Transition> afterFailedNote(RolloutState state, String reason) {
    return Optional.ofNullable(state.memory().toNote())
        .map(
            run ->
                Edge.IDLE.keep(
                    state.reporting(
                        result ->
                            result.warning(
                                "run "
                                    + run.id()
                                    + " is live, but that could not be noted: "
                                    + reason))));
  }

  private static Transition idle(RolloutState state, Ending ending, String clause) {
    return Edge.IDLE.keep(RolloutMachine.ended(state, ending, clause));
  }
}
