package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import java.util.Set;

final class AutoQueueCreationIgnored extends TreeRule {
  AutoQueueCreationIgnored() {
    super("auto-queue-creation-ignored");
  }

  @Override
  void check(Context context, QueueTree tree) {
    PlacementRules rules = placement(context, tree);
    Set<String> parents = rules.targetNames(true);
    boolean anyParent =
        rules.unknowable().isPresent()
            || parents.stream().anyMatch(name -> name.startsWith("%"))
            || rules.targetNames(false).contains("%specified");
    for (QueueNode queue : tree.queues()) {
      if (queue.isOn(QueueTree.FLEXIBLE) && !queue.isFlexible()) {
        context
            .warning(
                queue.key(QueueTree.FLEXIBLE),
                "flexible queue creation under "
                    + queue
                    + " has no effect, since "
                    + (queue.isManaged()
                        ? "auto-create-child-queue.enabled wins"
                        : "this Hadoop release does not have it"))
            .manualFix(
                "Remove the property, or "
                    + (queue.isManaged() ? "the other" : "use auto-create-child-queue.enabled"));
      }
      if (queue.isManaged() && !anyParent && !parents.contains(queue.name())) {
        context
            .warning(
                queue.key(QueueNode.MANAGED),
                queue + " creates leaves only for a placement rule, and none leads there")
            .relatedTo(PlacementRules.MAPPINGS)
            .manualFix("Add a rule such as u:%user:" + queue.name() + ".%user");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("Automatic queue creation is switched on where it can never create a queue.")
        .why(
            "`auto-queue-creation-v2.enabled` is ignored before Hadoop 3.4, and loses to"
                + " `auto-create-child-queue.enabled` on the same queue. The latter creates only"
                + " the leaves that a placement rule names.")
        .fix("Manual: either half may be what was meant.")
        .source("Seen on Hadoop 3.3.6 and 3.4.2.")
        .shownBy(oneQueue("3.3.6", "root." + QueueTree.FLEXIBLE + "=true"));
  }
}
