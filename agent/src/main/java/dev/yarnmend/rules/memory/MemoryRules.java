package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Sizes that cannot fit. No rule chooses a container's or a node's size. */
public final class MemoryRules {

  private MemoryRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new ContainerAboveMaximum(),
        new ContainerAboveNode(),
        new MaximumAboveNode(),
        new NodeBelowMinimum(),
        new NodeMemoryAboveRam(),
        new HeapOptionMalformed(),
        new HeapAboveContainer(),
        new SortBufferTooLarge(),
        new VirtualMemoryCheckTight());
  }

  /** Whether the view submits MapReduce jobs to YARN, as far as a manager or its files show. */
  static boolean submitsJobs(Context context, View view) {
    return Deployment.runsMapReduce(view) || !Deployment.knows(context, view, Deployment.FRAMEWORK);
  }

  /** Whether a size is known: every manager has it as a parameter, but a fragment may lack it. */
  static boolean knows(Context context, View view, String key) {
    return view.isSet(key) || !context.facts().fragment();
  }

  /** Whether a scheduler's limit is known: a client's copy may simply lack it. */
  static boolean knowsLimit(Context context, View server, String key) {
    return server.isSet(key)
        || (server.role() == Role.RESOURCEMANAGER && !context.facts().fragment());
  }
}
