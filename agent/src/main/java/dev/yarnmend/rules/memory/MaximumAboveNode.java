package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;

final class MaximumAboveNode extends Rule {
  private static final String KEY = "yarn.scheduler.maximum-allocation-mb";

  MaximumAboveNode() {
    super("maximum-above-node", Scope.of(Role.RESOURCEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    Long maximum = context.view().isSet(KEY) ? Values.whole(context.view(), KEY) : null;
    long largest = 0;
    for (View node : context.viewsOf(Role.NODEMANAGER)) {
      Long offered =
          maximum != null && Deployment.isDaemons(context, node)
              ? Deployment.nodeMemoryMb(node)
              : null;
      largest = Math.max(largest, offered == null ? Long.MAX_VALUE : offered);
    }
    if (maximum != null && largest > 0 && maximum > largest) {
      context
          .note(
              KEY,
              String.format(
                  "containers of up to %s MB are allowed, but no node offers more than %s, so a"
                      + " larger request is refused or waits",
                  maximum, largest))
          .relatedTo(Keys.NODE_MEMORY)
          .manualFix("Lower the maximum, unless larger nodes are to come");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("The maximum allocation has been set above the memory of the largest node.")
        .why(
            "The ResourceManager uses the lower of the two, so raising the maximum alone does not"
                + " let a larger container run. No harm comes of it until an application asks for"
                + " one.")
        .symptom("Invalid resource request", "is above the max threshold")
        .fix("Manual: either size could give way.")
        .source("Hadoop's `ClusterNodeTracker`.")
        .shownBy(Example.of(KEY, "16384").with(Keys.NODE_MEMORY, "8192"));
  }
}
