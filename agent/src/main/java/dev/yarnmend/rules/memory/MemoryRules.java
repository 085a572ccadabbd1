package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Sizes that cannot fit. No rule chooses a container's or a node's size. */
public final class MemoryRules {
  static final String NODE_MEMORY = "yarn.nodemanager.resource.memory-mb";
  static final String NODE_CORES = "yarn.nodemanager.resource.cpu-vcores";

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
  static boolean submitsJobs(Context context) {
    View view = context.view();
    return Deployment.runsMapReduce(view) || !Deployment.knows(context, view, Deployment.FRAMEWORK);
  }

  /** Whether a size is known: every manager has it as a parameter, but a fragment may lack it. */
  static boolean knows(Context context, View view, String key) {
    return view.isSet(key) || !context.facts().fragment();
  }
}
