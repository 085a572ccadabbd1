package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.Placement;
import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.Placer;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Severity;
import java.util.Collections;
import java.util.Objects;

final class JobQueueMissing extends TreeRule {

  JobQueueMissing() {
    super("job-queue-missing");
  }

  @Override
  void check(Context context, QueueTree tree) {
    PlacementRules rules = placement(context, tree);
    if (tree.root().children().isEmpty() || rules.placesEveryone()) {
      return;
    }
    for (View client : context.viewsOrOwn(Role.CLIENT)) {
      String name = client.get(Keys.JOB_QUEUE, "default").trim();
      Entry entry = client.entry(Keys.JOB_QUEUE);
      Placement placement = Placer.place(tree, "", Collections.emptyList(), name, "");
      if (placement.queue() == null && !name.matches(".*[{<].*")) {
        String reason = placement.steps().get(placement.steps().size() - 1);
        if (entry != null && !name.equals("default")) {
          context
              .report(
                  rules.rules().isEmpty() ? Severity.ERROR : Severity.WARNING,
                  entry,
                  "jobs that name no queue go to '" + name + "' and are rejected: " + reason)
              .relatedTo(tree.root().key("queues"))
              .manualFix("Name a running leaf");
        } else {
          reportDefault(
              context, tree, reason, rules.rules().isEmpty(), client.has(ConfigFile.MAPRED_SITE));
        }
      }
    }
  }

  private static void reportDefault(
      Context context, QueueTree tree, String reason, boolean unmapped, boolean clientKnown) {
    QueueNode queue = tree.find("default");
    if (queue != null && queue.isFlexible() && queue.children().isEmpty() && queue.depth() == 1) {
      return;
    }
    boolean anyOpen =
        tree.queues().stream().anyMatch(other -> other.children().isEmpty() && !other.isStopped());
    QueueNode cause = queue == null ? tree.root() : queue;
    while (cause.get("state") == null && cause.isStopped() && cause.parent() != null) {
      cause = Objects.requireNonNull(cause.parent());
    }
    String property =
        cause.isStopped() ? "state" : cause.children().isEmpty() ? QueueNode.MANAGED : "queues";
    context
        .report(
            !anyOpen
                ? Severity.ERROR
                : unmapped && (clientKnown || queue != null) ? Severity.WARNING : Severity.NOTE,
            cause.key(property),
            (unmapped ? "jobs that name no queue" : "jobs that name no queue and match no rule")
                + " are rejected: "
                + reason)
        .relatedTo(Keys.JOB_QUEUE, PlacementRules.MAPPINGS)
        .manualFix(
            "Keep a running leaf called default, or map everyone to a queue; ignore this if all"
                + " jobs must name theirs");
  }

  @Override
  public Doc doc() {
    return Doc.of("A job that names no queue has none to go to.")
        .why(
            "It goes to `mapreduce.job.queuename`, or to `default`, unless a placement rule sends"
                + " it elsewhere. That queue must exist, be a leaf, be running and be the only one"
                + " of its name.")
        .symptom(
            "to unknown queue",
            "to ambiguous queue",
            "is STOPPED. Cannot accept submission of application")
        .fix(
            "Manual. Some clusters want every job to name its queue, so a missing `default` is only"
                + " a warning, and a note where there are mappings or no `mapred-site.xml`.")
        .source("Hadoop's CapacityScheduler and its placement rules.")
        .shownBy(queues("3.4.3", "root.queues=etl", "root.etl.capacity=100"));
  }
}
