package dev.yarnmend.restart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.Steps;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.yarn.DaemonPages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/**
 * Makes a folder's fix live as far as that can be done without a manager: it refreshes the queues
 * through {@code yarn rmadmin}, and names what is left to restart.
 */
public final class FolderRefresh {
  /** What a ResourceManager says when it has read the queues and will not take them. */
  private static final String REJECTED = "Failed to re-init queues";

  private final Target target;
  private final Settings settings;
  private final Map<String, String> environment;
  private final RolloutReport report = new RolloutReport();

  public FolderRefresh(Target target, Settings settings, Map<String, String> environment) {
    this.target = target;
    this.settings = settings;
    this.environment = environment;
  }

  /**
   * Follows a plan up.
   *
   * @param run the plan's entry in the journal; null for a dry run
   * @param pages the ResourceManager's pages, where the operator has named it
   */
  public RolloutReport follow(Plan plan, @Nullable Run run, @Nullable DaemonPages pages) {
    Set<Needs> needs = EnumSet.of(Needs.NOTHING);
    needs.addAll(plan.needs());
    String byHand = Steps.of(needs, plan.edits());
    if (plan.isEmpty() || byHand.isEmpty()) {
      return report.end(RolloutReport.Ending.NOTHING, "this run leaves nothing to make live");
    }
    if (!needs.remove(Needs.REFRESH)
        || RequiredActions.queuesNeedRestart(plan.needs(), plan.edits())) {
      return report.end(RolloutReport.Ending.MANUAL, "no manager is at hand, so " + byHand);
    }
    List<Edit> others = new ArrayList<>(plan.edits());
    others.removeIf(edit -> edit.file() == ConfigFile.CAPACITY_SCHEDULER);
    String rest = Steps.of(needs, others);
    String remainder = rest.isEmpty() ? "" : "; for the other edits, " + rest;
    if (run == null) {
      return report.end(
          RolloutReport.Ending.PLANNED,
          "yarn rmadmin -refreshQueues would make the queue edits live" + remainder);
    }
    try {
      Optional<String> rejection = refresh();
      if (rejection.isPresent()) {
        return undo(run, rejection.get());
      }
      confirm(plan, pages);
    } catch (Refusal e) {
      return report.end(
          RolloutReport.Ending.STOPPED,
          e.reason() + "; the fix stays in the files, and to make it live, " + byHand);
    }
    return report.end(
        rest.isEmpty() ? RolloutReport.Ending.DONE : RolloutReport.Ending.MANUAL,
        "the ResourceManager has reread its queues" + remainder);
  }

  /** Returns the ResourceManager's objection, if it has one. Any other failure is thrown. */
  private Optional<String> refresh() {
    Path given = Paths.get(target.id());
    Path folder = Files.isDirectory(given) ? given : given.resolveSibling(".");
    CommandLine command = new CommandLine(findYarn().toString());
    // Unless told otherwise, the client tries an absent ResourceManager for a quarter of an hour.
    command.addArguments(
        new String[] {
          "--config",
          folder.normalize().toString(),
          "rmadmin",
          "-Dyarn.resourcemanager.connect.max-wait.ms=30000",
          "-Dyarn.client.failover-max-attempts=6",
          "-refreshQueues"
        },
        false);
    int seconds = settings.number(Setting.RESTART_TIMEOUT);
    ExecuteWatchdog watchdog =
        ExecuteWatchdog.builder().setTimeout(Duration.ofSeconds(seconds)).get();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    DefaultExecutor executor = DefaultExecutor.builder().get();
    executor.setWatchdog(watchdog);
    executor.setExitValues(null);
    executor.setStreamHandler(new PumpStreamHandler(output));
    Map<String, String> variables = new HashMap<>(environment);
    variables.remove("YARNMEND_PASSWORD");
    int status;
    try {
      status = executor.execute(command, variables);
    } catch (IOException e) {
      throw Refusal.of("run " + command.getExecutable(), e);
    }
    if (watchdog.killedProcess()) {
      throw new Refusal("yarn rmadmin did not end within " + Lists.count(seconds, "second"));
    }
    if (status == 0) {
      return Optional.empty();
    }
    String last = "it printed nothing";
    for (String line : new String(output.toByteArray(), UTF_8).split("\\R", -1)) {
      if (line.contains(REJECTED)) {
        return Optional.of(line.substring(line.indexOf(REJECTED)).trim());
      }
      last = line.matches("\\S.*") ? line : last;
    }
    throw new Refusal("yarn rmadmin ended with status " + status + " (" + last + ")");
  }

  private Path findYarn() {
    List<String> folders = new ArrayList<>();
    for (String home : Arrays.asList("HADOOP_YARN_HOME", "HADOOP_HOME")) {
      if (!environment.getOrDefault(home, "").isEmpty()) {
        folders.add(environment.get(home) + "/bin");
      }
    }
    folders.addAll(Arrays.asList(environment.getOrDefault("PATH", "").split(":", -1)));
    return folders.stream()
        .filter(folder -> folder.startsWith("/"))
        .map(folder -> Paths.get(folder, "yarn"))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () -> new Refusal("there is no yarn command under HADOOP_HOME or on the PATH"));
  }

  /** A rejected refresh leaves the old queues running, so only the files need to go back. */
  private RolloutReport undo(Run run, String rejection) {
    String cause = "the ResourceManager rejected the queues (" + rejection + ")";
    try (Target.Lock lock = target.lock()) {
      new Mender(target, Journal.of(target, settings)).undo(run);
    } catch (Refusal e) {
      return report.end(
          RolloutReport.Ending.HALTED, cause + "; the fix could not be undone: " + e.reason());
    }
    report.undid(run.id());
    return report.end(
        RolloutReport.Ending.UNDONE, cause + "; the fix was undone, and the old queues still run");
  }

  private void confirm(Plan plan, @Nullable DaemonPages pages) {
    if (pages == null) {
      report.warn(
          "a ResourceManager rereads its own folder; with --resourcemanager URL, yarnmend confirms"
              + " that it has these values");
      return;
    }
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
