package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import org.jspecify.annotations.Nullable;

final class NodeBelowMinimum extends Rule {
  NodeBelowMinimum() {
    super("node-below-minimum", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    if (Deployment.isDaemons(context)) {
      check(
          context,
          MemoryRules.NODE_MEMORY,
          Deployment.nodeMemoryMb(context.view()),
          "yarn.scheduler.minimum-allocation-mb",
          " MB");
      check(
          context,
          MemoryRules.NODE_CORES,
          Deployment.nodeCores(context.view()),
          "yarn.scheduler.minimum-allocation-vcores",
          " vcores");
    }
  }

  private static void check(
      Context context, String key, @Nullable Long offered, String minimumKey, String unit) {
    context.forEach(
        Role.RESOURCEMANAGER, server -> check(context, server, key, offered, minimumKey, unit));
  }

  private static void check(
      Context context,
      View server,
      String key,
      @Nullable Long offered,
      String minimumKey,
      String unit) {
    Long minimum = Values.whole(server, minimumKey);
    boolean known =
        MemoryRules.knows(context, context.view(), key)
            && (server.isSet(minimumKey)
                || (server.role() == Role.RESOURCEMANAGER && !context.facts().fragment()));
    if (known && offered != null && minimum != null && offered >= 0 && offered < minimum) {
      context
          .error(
              key,
              "the node offers "
                  + offered
                  + unit
                  + ", less than the minimum allocation of "
                  + minimum
                  + ", so the ResourceManager tells it to shut down")
          .relatedTo(minimumKey)
          .stopsDaemon(true)
          .fix(Fix.manual("Raise " + key + " or lower " + minimumKey));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A NodeManager offers less memory or fewer cores than the smallest container.")
        .why("The ResourceManager refuses its registration, and the NodeManager exits.")
        .symptom("doesn't satisfy minimum allocations")
        .fix("Manual: either size could give way.")
        .source("Hadoop's `ResourceTrackerService`, 3.4.3.")
        .example(Example.of(MemoryRules.NODE_MEMORY, "768"))
        .build();
  }
}
