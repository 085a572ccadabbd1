package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Spelling;
import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.SchedulerVersion;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.settings.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class AutoQueueCreationDiffers extends Rule {
  AutoQueueCreationDiffers() {
    super("auto-queue-creation-differs", Scope.of(Role.RESOURCEMANAGER).servingSetting());
  }

  @Override
  protected void check(Context context) {
    Map<String, Boolean> wanted = new LinkedHashMap<>();
    for (String item : context.settings().list(Setting.AUTO_QUEUE_CREATION)) {
      String queue = item.substring(0, item.indexOf('=')).trim();
      wanted.put(
          queue.equals("root") || queue.startsWith("root.") ? queue : "root." + queue,
          item.endsWith("true"));
    }
    try {
      wanted.forEach((path, on) -> check(context, path, on));
    } catch (Unknowable e) {
      context
          .warning(SchedulerStore.KEY, "auto-queue-creation cannot be carried out: " + e.reason())
          .refusesSetting(true)
          .manualFix("Mend that first, or drop the setting");
    }
  }

  private static void check(Context context, String path, boolean on) {
    View view = context.view();
    String key = QueueTree.key(path, QueueTree.FLEXIBLE);
    if (view.trimmed(key).equalsIgnoreCase(String.valueOf(on))) {
      return;
    }
    QueueTree tree =
        context.derived(
            QueueTree.class, () -> new QueueTree(view, SchedulerVersion.of(context.facts())));
    QueueNode queue = tree.at(path);
    String objection = objection(context, tree, path, on);
    if (objection != null) {
      context
          .warning(key, "auto-queue-creation cannot be " + on + " for " + path + ": " + objection)
          .refusesSetting(true)
          .manualFix("Mend that first, or take " + path + " out of the setting");
      return;
    }
    Fix fix = Fix.safe("Set it to " + on, view.set(key, String.valueOf(on)));
    // A refresh refuses to make a parent of a running leaf.
    Finding.Builder finding =
        context
            .warning(
                key,
                String.format(
                    "flexible queue creation under %s is not %s, as the setting auto-queue-creation"
                        + " asks",
                    path, on))
            .fix(
                on && queue != null && queue.isLeaf() && !queue.isStopped()
                    ? fix.needing(Needs.RESTART)
                    : fix);
    if (!on && queue != null && queue.isFlexible()) {
      finding.note(
          "Refresh the queues, and let applications in dynamic queues under "
              + path
              + " end before the next restart, which would kill them");
    }
  }

  private static @Nullable String objection(
      Context context, QueueTree tree, String path, boolean on) {
    if (!QueueTree.isInUse(context.view())) {
      return "the ResourceManager does not run the Capacity Scheduler";
    }
    QueueNode queue = tree.at(path);
    if (queue == null && !SchedulerStore.fileIsDead(context.view())) {
      return "there is no such queue" + Spelling.hint(path, tree.paths());
    }
    if (!on) {
      return null;
    }
    if (!QueueTree.hasFlexibleQueues(context.facts())) {
      return "Hadoop "
          + context.hadoop()
          + (context.facts().hadoopAssumed() ? ", which is assumed without --hadoop," : "")
          + " ignores the property";
    }
    if (queue == null) {
      return null;
    }
    if (queue.isManaged()) {
      return "auto-create-child-queue.enabled is on there, and wins";
    }
    if (queue.isLeaf() && PlacementRules.of(tree).targetNames(false).contains(queue.name())) {
      return "it would become a parent, and the jobs that a placement rule places in it would be"
          + " rejected";
    }
    return tree.flexibleCreationFault(queue).orElse(null);
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A queue's `auto-queue-creation-v2.enabled` is not what the `auto-queue-creation`"
                + " setting asks for.")
        .why(
            "Queue Manager cannot switch the property off again for `root` or `root.default`, and"
                + " that blocks a change of allocation mode.")
        .fix(
            "Safe. A `true` is refused where submissions would"
                + " fail (on `root.default`, beside percentage or absolute children, on an absolute"
                + " queue) and where the version ignores it. Under a mutable scheduler store the"
                + " file is left alone.")
        .safeBecause("The operator asked for this very value.")
        .source("Cloudera's known issues; seen on Hadoop 3.4.2.")
        .ticket("COMPX-5244")
        .shownBy(
            Example.of(QueueTree.key("root", "queues"), "default")
                .with(QueueTree.key("root.default", "capacity"), "1w")
                .option("auto-queue-creation", "root=true"));
  }
}
