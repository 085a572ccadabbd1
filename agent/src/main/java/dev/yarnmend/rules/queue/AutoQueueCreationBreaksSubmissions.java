package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.queues.Mode;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Scope;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

final class AutoQueueCreationBreaksSubmissions extends TreeRule {
  AutoQueueCreationBreaksSubmissions() {
    super(
        "auto-queue-creation-breaks-submissions",
        Scope.of(Role.RESOURCEMANAGER)
            .only("Hadoop 3.4 and later, CDP 7.1.6 and later", QueueTree::hasFlexibleQueues));
  }

  @Override
  void check(Context context, QueueTree tree) {
    for (QueueNode queue : tree.queues()) {
      if (queue.isFlexible()) {
        tree.flexibleCreationFault(queue).ifPresent(fault -> report(context, queue, fault));
      }
    }
  }

  private static void report(Context context, QueueNode queue, String fault) {
    String path = queue.path();
    String key = queue.key(QueueTree.FLEXIBLE);
    Live live = context.cluster().live();
    boolean idle =
        live != null
            && live.dynamicUnder(path).stream().allMatch(dynamic -> dynamic.applications() == 0);
    List<String> related =
        queue.children().stream()
            .filter(child -> child.mode("") != Mode.WEIGHT)
            .limit(10)
            .map(child -> child.key(QueueNode.CAPACITY))
            .collect(Collectors.toList());
    context
        .error(key, "flexible queue creation is on for " + path + ", but " + fault)
        .related(
            related.isEmpty()
                ? Collections.singletonList(QueueTree.key(path, "capacity"))
                : related)
        .fix(
            Fix.of(
                idle && !related.isEmpty() ? Safety.SAFE : Safety.UNSAFE,
                "Switch it off",
                idle
                    ? "jobs that name a dynamic queue under "
                        + path
                        + " run today, and would be rejected"
                    : "the next restart kills any application in a dynamic queue under " + path,
                Collections.singletonList(context.view().set(key, "false"))));
  }

  @Override
  public Doc doc() {
    return Doc.of("`auto-queue-creation-v2.enabled` is on where it makes submissions fail.")
        .why(
            "The ResourceManager starts, so the fault shows only when a job is submitted. On"
                + " `root.default` the property turns the default queue into a parent. In legacy"
                + " mode it works only where the static children have weights and the queue itself"
                + " is not absolute.")
        .symptom(
            "to non-leaf queue : default",
            "to unknown queue:",
            "When absolute minResource is used, we must make sure both parent and child all use"
                + " absolute minResource")
        .fix(
            "It is set to `false`, which a refresh makes live. That is safe only beside "
                + "children without weights, where a ResourceManager shows that no application "
                + "runs in a dynamic queue, since a restart would kill those. To keep dynamic "
                + "queues, give the children weights instead.")
        .safeBecause(
            "Beside children without weights no queue can be created, and the "
                + "ResourceManager shows no application in one.")
        .source("Seen on Hadoop 3.4.2.")
        .ticket("COMPX-5244")
        .shownBy(oneQueue("3.4.3", "root.default." + QueueTree.FLEXIBLE + "=true"));
  }
}
