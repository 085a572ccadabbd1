package dev.yarnmend.cli;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.queues.FairMaximums;
import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.Proposal;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.target.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "from-fair",
    description =
        "Move from the Fair Scheduler with the cluster's own fs2cs, keeping the maximums.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExample:%n  yarnmend queues from-fair /etc/hadoop/conf --cluster-resource 102400,100"
            + " --dry-run")
final class QueuesFromFair extends QueuesChange {
  private static final String ALLOCATION_FILE = "yarn.scheduler.fair.allocation.file";
  private static final String POLICIES = "yarn.resourcemanager.scheduler.monitor.policies";

  @Option(
      names = "--fair-scheduler",
      paramLabel = "FILE",
      description = "The allocation file. Default: the one that the folder's yarn-site.xml names.")
  @Nullable Path allocations;

  @Option(
      names = "--yarn",
      paramLabel = "FILE",
      description = "The cluster's yarn command. Default: the one in HADOOP_HOME, or on the PATH.")
  @Nullable String yarn;

  @Mixin QueuesSizeOptions size;

  @Override
  String name() {
    return "queues from-fair";
  }

  /** What fs2cs writes suits its own release, so that is the one to judge it by. */
  @Override
  Hints hints(Cli cli) {
    Hints hints = super.hints(cli);
    return hints.hadoop() != null || hints.distribution() != null || options.path == null
        ? hints
        : hints.toBuilder().hadoop(new QueuesFs2cs(yarn, cli.environment).version()).build();
  }

  @Override
  Proposal propose(Cli cli, Snapshot snapshot) {
    View view = QueueTree.resourceManager(snapshot.cluster());
    if (!view.get(QueueTree.SCHEDULER, "").trim().endsWith("FairScheduler")) {
      throw new Refusal("the ResourceManager does not run the Fair Scheduler");
    }
    Path file = allocationFile(view);
    Resources cluster = size.sizes(snapshot.cluster()).get("");
    FairMaximums maximums = FairMaximums.read(file);
    Proposal proposal = new Proposal(view);
    Map<String, String> converted =
        new QueuesFs2cs(yarn, cli.environment).convert(view, file, cluster, proposal::note);
    maximums.restore(converted, cluster, proposal);
    for (String key : view.layer(ConfigFile.CAPACITY_SCHEDULER).keys()) {
      if (key.startsWith(QueueTree.key("root", "")) || key.equals(PlacementRules.MAPPINGS)) {
        proposal.set(key, null);
      }
    }
    if (view.isSet(POLICIES) && converted.containsKey(POLICIES)) {
      Set<String> policies = new LinkedHashSet<>(view.getList(POLICIES));
      policies.addAll(Lists.trimmed(converted.get(POLICIES)));
      converted.put(POLICIES, String.join(",", policies));
    }
    if (converted.getOrDefault(POLICIES, "").contains("AutoRefresh")) {
      proposal.note(
          "fs2cs switches automatic refresh on: after the restart, capacity-scheduler.xml goes live"
              + " whenever it is saved");
    }
    converted.forEach(proposal::set);
    return proposal;
  }

  private Path allocationFile(View view) {
    if (allocations != null) {
      return allocations;
    }
    Path folder = options.path;
    if (folder == null || !Files.isDirectory(folder)) {
      throw new Refusal("give the allocation file with --fair-scheduler FILE");
    }
    String named =
        view.get(ALLOCATION_FILE, "fair-scheduler.xml").trim().replaceFirst("^file:(//)?", "");
    Path beside = folder.resolve(named.substring(named.lastIndexOf('/') + 1));
    // A copied folder has its own file, whatever path the daemon knows it by.
    return Files.exists(beside) ? beside : folder.resolve(named);
  }
}
