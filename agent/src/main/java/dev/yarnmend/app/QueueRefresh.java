package dev.yarnmend.app;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Program;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.connector.yarn.YarnCommand;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.PlanApplier;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.Steps;
import dev.yarnmend.restart.RequiredActions;
import dev.yarnmend.restart.RolloutResult;
import dev.yarnmend.restart.RolloutResult.Ending;
import dev.yarnmend.restart.ServedQueues;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.yarn.DaemonPages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a folder's fix live as far as that can be done without a manager: it refreshes the queues
 * through {@code yarn rmadmin}, and names what is left to restart.
 */
@Internal
public final class QueueRefresh {
  /** What a ResourceManager says when it has read the queues and will not take them. */
  private static final String REJECTED = "Failed to re-init queues";

  private final Target target;
  private final Inspector inspector;
  private final Map<String, String> environment;

  public QueueRefresh(Target target, Inspector inspector, Map<String, String> environment) {
    this.target = target;
    this.inspector = inspector;
    this.environment = environment;
  }

  /**
   * Follows a plan up.
   *
   * @param run the plan's entry in the journal; null for a dry run
   * @param pages the ResourceManager's pages, where the operator has named it
   */
  public RolloutResult follow(Plan plan, @Nullable Run run, @Nullable DaemonPages pages) {
    Set<Needs> needs = EnumSet.of(Needs.NOTHING);
    needs.addAll(plan.needs());
    String byHand = Steps.of(needs, plan.edits());
    if (plan.isEmpty() || byHand.isEmpty()) {
      return RolloutResult.EMPTY.ended(Ending.NOTHING, "this run leaves nothing to make live");
    }
    if (!needs.remove(Needs.REFRESH)
        || RequiredActions.queuesNeedRestart(plan.needs(), plan.edits())) {
      return RolloutResult.EMPTY.ended(Ending.MANUAL, "no manager is at hand, so " + byHand);
    }
    List<Edit> others = new ArrayList<>(plan.edits());
    others.removeIf(edit -> edit.file() == ConfigFile.CAPACITY_SCHEDULER);
    String rest = Steps.of(needs, others);
    String remainder = rest.isEmpty() ? "" : "; for the other edits, " + rest;
    if (run == null) {
      return RolloutResult.EMPTY.ended(
          Ending.PLANNED,
          "yarn rmadmin -refreshQueues would make the queue edits live" + remainder);
    }
    try {
      Optional<String> rejection = refresh();
      if (rejection.isPresent()) {
        return undo(run, rejection.get());
      }
      if (pages != null) {
        confirm(plan, pages);
      }
    } catch (Refusal e) {
      return RolloutResult.EMPTY.ended(
          Ending.STOPPED,
          e.reason() + "; the fix stays in the files, and to make it live, " + byHand);
    }
    RolloutResult result =
        pages != null
            ? RolloutResult.EMPTY
            : RolloutResult.EMPTY.warning(
                "a ResourceManager rereads its own folder; with --resourcemanager URL, yarnmend"
                    + " confirms that it has these values");
    return result.ended(
        rest.isEmpty() ? Ending.DONE : Ending.MANUAL,
        "the ResourceManager has reread its queues" + remainder);
  }

  /** Returns the ResourceManager's objection, if it has one. Any other failure is thrown. */
  private Optional<String> refresh() {
    Path given = Paths.get(target.id());
    Path folder = Files.isDirectory(given) ? given : given.resolveSibling(".");
    // Unless told otherwise, the client tries an absent ResourceManager for a quarter of an hour.
    Program rmadmin =
        YarnCommand.find(null, environment)
            .run(
                Arrays.asList(
                    "--config",
                    folder.normalize().toString(),
                    "rmadmin",
                    "-Dyarn.resourcemanager.connect.max-wait.ms=30000",
                    "-Dyarn.client.failover-max-attempts=6",
                    "-refreshQueues"),
                environment,
                Duration.ofSeconds(inspector.settings().number(Setting.RESTART_TIMEOUT)));
    if (rmadmin.status == 0) {
      return Optional.empty();
    }
    String last = "it printed nothing";
    for (String line : rmadmin.output.split("\\R", -1)) {
      if (line.contains(REJECTED)) {
        return Optional.of(line.substring(line.indexOf(REJECTED)).trim());
      }
      last = line.matches("\\S.*") ? line : last;
    }
    throw Refusal.unavailable(
        "yarn rmadmin ended with status " + rmadmin.status + " (" + last + ")");
  }

  /** A rejected refresh leaves the old queues running, so only the files need to go back. */
  private RolloutResult undo(Run run, String rejection) {
    String cause = "the ResourceManager rejected the queues (" + rejection + ")";
    try (Target.Lock lock = target.lock()) {
      new PlanApplier(target, Journal.of(target, inspector.settings()), inspector.rules())
          .undo(run);
    } catch (Refusal e) {
      return RolloutResult.EMPTY.ended(
          Ending.HALTED, cause + "; the fix could not be undone: " + e.reason());
    }
    return RolloutResult.EMPTY
        .undid(run.id())
        .ended(Ending.UNDONE, cause + "; the fix was undone, and the old queues still run");
  }

  private static void confirm(Plan plan, DaemonPages pages) {
    for (View view : plan.draft().after().cluster().views(Role.RESOURCEMANAGER)) {
      Optional<String> key = ServedQueues.firstNotLive(view, plan.edits(), pages::scheduler);
      if (key.isPresent()) {
        throw new Refusal(
            "the ResourceManager still has another value of "
                + key.get()
                + ", so it reads some other folder");
      }
    }
  }
}
