package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;

final class QueueNameRepeated extends StartupRule {
  QueueNameRepeated() {
    super(
        "queue-name-repeated",
        QueueFault.Kind.REPEATED_NAME,
        "Give each leaf a name of its own, and list it once",
        Doc.of("Two leaves have one name, or a parent lists a child twice.")
            .why(
                "Before Hadoop 3.3 a leaf is known by its own name alone, and the ResourceManager"
                    + " exits. Later releases start, but count a child that is listed twice as two;"
                    + " that is a warning.")
            .symptom("Leaf queue names must be distinct")
            .fix("Manual: names and shares are the operator's."),
        "3.1.1",
        "root.queues=default,default",
        "root.default.capacity=50");
  }

  @Override
  void check(Context context, QueueTree tree) {
    super.check(context, tree);
    for (QueueNode parent : tree.queues()) {
      for (QueueNode child : parent.repeatedChildren()) {
        if (tree.since(3, 3)) {
          context
              .warning(
                  parent.key("queues"),
                  String.format(
                      "%s lists %s twice, so its capacity counts twice in the sum and half of that"
                          + " lies idle",
                      parent, child.name()))
              .subject(child.name())
              .relatedTo(child.key(QueueNode.CAPACITY))
              .manualFix("List it once, and share out what that frees");
        }
      }
    }
  }
}
