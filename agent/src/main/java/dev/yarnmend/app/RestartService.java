package dev.yarnmend.app;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.connector.yarn.HttpPages;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.plan.JournalReview;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.restart.Pacer;
import dev.yarnmend.restart.RolloutDriver;
import dev.yarnmend.restart.RolloutListener;
import dev.yarnmend.restart.RolloutPolicy;
import dev.yarnmend.restart.RolloutResult;
import dev.yarnmend.target.Manager;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.yarn.DaemonPages;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Makes changes live: by a rollout under a manager, and by a queue refresh for a folder. */
@Internal
public final class RestartService implements AutoCloseable {
  private static final Duration DAEMON_TIMEOUT = Duration.ofSeconds(30);

  private final Inspector inspector;
  private final List<String> resourceManagers;
  private final Map<String, String> environment;
  private final RolloutListener listener;
  private final Http http;

  public RestartService(
      Inspector inspector,
      TargetOpener opener,
      Map<String, String> environment,
      RolloutListener listener) {
    this.inspector = inspector;
    this.resourceManagers = opener.resourceManagers();
    this.environment = environment;
    this.listener = listener;
    this.http = Http.forDaemons(opener.login().get(), DAEMON_TIMEOUT);
  }

  /** With {@code all}, every role that the manager calls stale is restarted. */
  public RolloutResult restart(Target target, boolean all, boolean dryRun) {
    RolloutDriver driver = driver(target);
    List<String> openRuns = JournalReview.review(target, inspector.settings());
    RolloutPolicy policy = RolloutPolicy.ofOperator(inspector.settings(), all);
    return (dryRun ? driver.preview(policy, null) : driver.run(policy)).withWarnings(openRuns);
  }

  /**
   * Fixes, and then makes that live.
   *
   * @param fixed is given the fix's outcome before the restart begins. It is not called if an
   *     earlier fix was still being taken back, since this one would apply it again
   */
  public RolloutResult fixAndRestart(Target target, FixRequest request, Consumer<Outcome> fixed) {
    RolloutPolicy policy = RolloutPolicy.ofOperator(inspector.settings(), false);
    Manager manager = target.manager().orElse(null);
    if (manager != null) {
      RolloutDriver earlier = driver(target);
      if (earlier.isRollingBack()) {
        return (request.writes() ? earlier.run(policy) : earlier.preview(policy, null))
            .warning("no fix was attempted, since an earlier one was still being taken back");
      }
      if (request.writes()) {
        manager.roles().requireRestartRight();
        earlier.awaitEarlierCommand();
      }
    }
    Outcome outcome = new FixService(inspector).run(target, request);
    fixed.accept(outcome);
    Plan plan = Objects.requireNonNull(outcome.plan());
    if (manager == null) {
      return new QueueRefresh(target, inspector, environment)
          .follow(
              plan,
              outcome.run(),
              resourceManagers.isEmpty() ? null : pages(outcome.verdict().cluster()));
    }
    return request.writes()
        ? driver(target).run(policy)
        : driver(target).preview(policy, plan.isEmpty() ? null : plan);
  }

  RolloutDriver driver(Target target) {
    return new RolloutDriver(target, inspector, this::pages, Pacer.REAL, listener);
  }

  private DaemonPages pages(Cluster cluster) {
    return new HttpPages(cluster, resourceManagers, http);
  }

  @Override
  public void close() {
    http.close();
  }
}
