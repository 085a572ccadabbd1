package dev.yarnmend.restart;

import static java.util.stream.Collectors.toSet;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.RoleControl;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.yarn.DaemonPages;
import dev.yarnmend.target.yarn.HostViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the manager, the journal and YARN for one run. */
final class Surveyor {
  private final Target target;
  private final RoleControl roles;
  private final Journal journal;
  private final Function<Cluster, DaemonPages> pages;
  private final Pacer pacer;

  /** The configuration, and the revision at which it was read. */
  private @Nullable Snapshot snapshot;

  private String snapshotRevision = "";

  Surveyor(
      Target target,
      RoleControl roles,
      Journal journal,
      Function<Cluster, DaemonPages> pages,
      Pacer pacer) {
    this.target = target;
    this.roles = roles;
    this.journal = journal;
    this.pages = pages;
    this.pacer = pacer;
  }

  /** The revision is read last, so that it is the freshest when a step begins. */
  Survey survey(RolloutState state, RolloutPolicy policy) {
    List<Daemon> daemons = roles.daemons();
    Optional<String> obstacle = state.memory().locked() ? roles.obstacle() : Optional.empty();
    String revision = roles.revision();
    List<Run> runs = journal.runs();
    return Survey.builder()
        .daemons(daemons)
        .obstacle(obstacle)
        .revision(revision)
        .journal(runs)
        .pending(Pending.of(runs, revision, state, daemons))
        .now(pacer.now())
        .elapsed(pacer.elapsed())
        .stopping(policy.stopping.getAsBoolean())
        .build();
  }

  /** The survey, with YARN's answer to the machine's question. */
  Survey askYarn(RolloutState state, Survey survey) {
    Health health = health(state, survey);
    return state.memory().question() == RemainingSteps.Question.NODES
        ? survey.toBuilder().nodes(health.nodes()).build()
        : survey.toBuilder()
            .active(
                Health.resourceManagers(survey.daemons()).stream()
                    .filter(health::isActive)
                    .map(Daemon::id)
                    .collect(toSet()))
            .build();
  }

  Snapshot snapshot(Survey survey) {
    if (snapshot == null || !snapshotRevision.equals(survey.revision())) {
      snapshot = target.read();
      snapshotRevision = survey.revision();
    }
    return snapshot;
  }

  Health health(RolloutState state, Survey survey) {
    Cluster cluster = snapshot(survey).cluster();
    return new Health(cluster, pages.apply(cluster), state.memory().expected());
  }

  /** For a dry run: the survey as it would be once the plan was written. */
  Survey assuming(Plan plan, Survey survey) {
    snapshot = plan.draft().after();
    snapshotRevision = survey.revision() + " and an unwritten fix";
    HostViews views = new HostViews(snapshot.cluster());
    List<Daemon> marked = new ArrayList<>();
    for (Daemon daemon : survey.daemons()) {
      Needs stale = daemon.stale();
      for (Edit edit : plan.edits()) {
        if (edit.roles().contains(daemon.role())
            && (edit.group() == null || edit.appliesTo(views.of(daemon)))) {
          stale = stale.max(daemon.role() == Role.CLIENT ? Needs.DEPLOY : Needs.of(edit));
        }
      }
      marked.add(Daemon.of(daemon.id(), daemon.role(), daemon.host(), daemon.state(), stale));
    }
    return survey.toBuilder()
        .revision(snapshotRevision)
        .daemons(marked)
        .pending(survey.pending().with(plan, survey.daemons()))
        .build();
  }
}
