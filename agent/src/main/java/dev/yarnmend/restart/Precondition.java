package dev.yarnmend.restart;

import static java.util.stream.Collectors.toList;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One reason for which a rollout does not begin. */
interface Precondition {
  /** Gives each of its objections to {@code object}. A {@link Refusal} counts as one too. */
  void check(Subject rollout, Consumer<String> object);

  /** The rollout that is about to begin or carry on. */
  final class Subject {
    final RolloutState state;
    final Survey survey;
    final Snapshot snapshot;
    final Inspector inspector;
    final Settings settings;
    final Health health;

    Subject(
        RolloutState state, Survey survey, Snapshot snapshot, Inspector inspector, Health health) {
      this.state = state;
      this.survey = survey;
      this.snapshot = snapshot;
      this.inspector = inspector;
      this.settings = inspector.settings();
      this.health = health;
    }

    List<Daemon> restarted(Role role) {
      return state.memory().steps().stream()
          .filter(step -> step.action() == Needs.RESTART && step.role() == role)
          .flatMap(step -> step.daemons().stream())
          .collect(toList());
    }

    /** Of the NodeManagers to restart, one for each distinct configuration. */
    List<Daemon> oneNodeOfEachView() {
      Set<View> seen = new HashSet<>();
      return restarted(Role.NODEMANAGER).stream()
          .filter(daemon -> seen.add(health.view(daemon)))
          .collect(toList());
    }
  }
}
