package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.Decimals;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Severity;
import org.jspecify.annotations.Nullable;

final class QueueAmShareTooSmall extends TreeRule {
  private static final String SHARE = "maximum-am-resource-percent";

  QueueAmShareTooSmall() {
    super("queue-am-share-too-small");
  }

  @Override
  void check(Context context, QueueTree tree) {
    context.forEach(Role.CLIENT, client -> check(context, tree, client));
  }

  private static void check(Context context, QueueTree tree, View client) {
    double master = number(client.get(Keys.AM_MEMORY), 0);
    long memory = clusterMemory(context);
    double node = number(context.view().get(Keys.NODE_MEMORY), 0);
    // Without a count of nodes, only sizes that someone chose say anything about the cluster.
    boolean counted = memory > 0;
    if (!counted
        && !(node > 0 && client.isSet(Keys.AM_MEMORY) && context.view().isSet(Keys.NODE_MEMORY))) {
      return;
    }
    double available = counted ? memory : node;
    String global = QueueTree.PREFIX + SHARE;
    String key = global;
    double largest = 0;
    for (QueueNode queue : tree.queues()) {
      double share = number(queue.get(SHARE), number(context.view().get(global), 0.1));
      if (queue.children().isEmpty() && share > largest) {
        largest = share;
        key = queue.get(SHARE) == null ? global : queue.key(SHARE);
      }
    }
    if (largest > 0 && largest * available < master && 2 * master < available) {
      context
          .report(
              counted ? Severity.WARNING : Severity.NOTE,
              key,
              (counted
                      ? ""
                      : "on fewer than "
                          + (long) Math.ceil(master / (largest * node))
                          + " NodeManagers, ")
                  + Decimals.of(100 * largest, 2)
                  + "% of the cluster is less than one ApplicationMaster of "
                  + (long) master
                  + " MB, so each queue runs one application at a time")
          .relatedTo(Keys.AM_MEMORY, Keys.NODE_MEMORY)
          .manualFix("Raise the share, on a small cluster to 0.5 or so");
    }
  }

  private static double number(@Nullable String text, double fallback) {
    return text != null && text.trim().matches("\\d*\\.?\\d+")
        ? Double.parseDouble(text)
        : fallback;
  }

  @Override
  public Doc doc() {
    return Doc.of("The share of the cluster for ApplicationMasters is less than one of them needs.")
        .why(
            "A queue always starts one application, but keeps the next in ACCEPTED while the"
                + " masters would outgrow `maximum-am-resource-percent`. A job that waits for a job"
                + " of its own then hangs. The size comes from a ResourceManager, a manager's hosts"
                + " or `--nodemanagers`; without any of them this is a note.")
        .symptom(
            "Queue's AM resource limit exceeded",
            "maximum-am-resource-percent is insufficient to start a single application")
        .fix("Manual: a larger share leaves less for tasks.")
        .source("Hadoop's LeafQueue.")
        .shownBy(
            oneQueue("3.3.6")
                .with(Keys.NODE_MEMORY, "8192")
                .with(Keys.AM_MEMORY, "2048")
                .option("nodemanagers", "1"));
  }
}
