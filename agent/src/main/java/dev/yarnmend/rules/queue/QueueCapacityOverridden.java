package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Resources;
import dev.yarnmend.queues.Mode;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.Shares;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Fix;
import java.util.Map;
import java.util.Objects;

final class QueueCapacityOverridden extends TreeRule {
  QueueCapacityOverridden() {
    super("queue-capacity-overridden");
  }

  @Override
  void check(Context context, QueueTree tree) {
    QueueNode root = tree.root();
    String own = root.properties().getOrDefault(QueueNode.CAPACITY, "100").trim();
    if (own.matches("\\d+(\\.\\d+)?") && Double.parseDouble(own) != 100) {
      context
          .warning(
              root.key(QueueNode.CAPACITY),
              "root's capacity of " + own + " is ignored: root always has the whole cluster")
          .fix(Fix.safe("Set it to 100", context.view().set(root.key(QueueNode.CAPACITY), "100")));
    }
    for (QueueNode queue : tree.queues()) {
      queue.labels().forEach(label -> checkMaximum(context, tree, queue, label));
    }
    Map<String, Resources> sizes = Shares.liveSizes(context.cluster());
    if (root.children().stream().anyMatch(child -> child.mode("") == Mode.ABSOLUTE)) {
      sizes.putIfAbsent("", Resources.of(clusterMemory(context), 0));
    }
    sizes.forEach((label, size) -> checkTotal(context, root, label, size));
  }

  private static void checkMaximum(Context context, QueueTree tree, QueueNode queue, String label) {
    float maximum = queue.maximum(label).percent();
    float minimum = queue.minimum(label).percent();
    String property = QueueNode.on(label, QueueNode.MAXIMUM);
    if (maximum > 100 && label.isEmpty()) {
      context
          .warning(
              queue.key(property),
              "the maximum of " + queue + " is above 100% of its parent's, which it can never use")
          .manualFix("Give a maximum of at most 100");
    } else if (tree.since(3, 4)
        && maximum < minimum
        && maximum >= 0
        && !queue.isRoot()
        && isCapped(context, tree, queue, label)) {
      context
          .warning(
              queue.key(property),
              "the maximum of "
                  + queue
                  + " is below its capacity, so it never gets what it is guaranteed")
          .relatedTo(queue.key(QueueNode.on(label, QueueNode.CAPACITY)))
          .manualFix("Raise the maximum, or lower the capacity");
    }
  }

  /**
   * A maximum is a part of the parent's maximum, so a smaller number can still be the larger share.
   */
  private static boolean isCapped(Context context, QueueTree tree, QueueNode queue, String label) {
    Shares.Share above = shares(context, tree).of(Objects.requireNonNull(queue.parent()), label);
    return (double) above.maximum().memory() * queue.maximum(label).percent()
        < 0.9999 * above.minimum().memory() * queue.minimum(label).percent();
  }

  private static void checkTotal(Context context, QueueNode root, String label, Resources size) {
    long total =
        root.children().stream().mapToLong(child -> child.minimum(label).absolute().memory()).sum();
    if (total > size.memory() && size.memory() > 0) {
      context
          .warning(
              root.key("queues"),
              String.format(
                  "root's children are promised %s MB%s, but there are %s MB, so all are scaled"
                      + " down",
                  total, label.isEmpty() ? "" : " on the label '" + label + "'", size.memory()))
          .subject(label)
          .manualFix("Lower the capacities, or bring the missing nodes back");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("The scheduler starts, but does not honour a capacity as it is written.")
        .why(
            "Root's capacity counts as 100 whatever it says. A maximum above 100 cannot be reached,"
                + " and one below the capacity withholds part of the guarantee. Absolute capacities"
                + " that outgrow the cluster are scaled down, which shows only where its size is"
                + " known.")
        .fix("Safe for root's capacity. The rest is manual.")
        .safeBecause("The scheduler already gives root 100%, whatever the file says.")
        .source("Seen on Hadoop 3.4.0 to 3.5.0.")
        .shownBy(oneQueue("3.4.3", "root.default.maximum-capacity=60"));
  }
}
