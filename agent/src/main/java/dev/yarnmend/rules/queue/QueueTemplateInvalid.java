package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.FlexibleTemplates;
import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;

final class QueueTemplateInvalid extends TreeRule {
  QueueTemplateInvalid() {
    super("queue-template-invalid");
  }

  @Override
  void check(Context context, QueueTree tree) {
    for (QueueFault fault : FlexibleTemplates.faults(tree)) {
      context
          .error(
              fault.key(),
              fault.message()
                  + ", so the first job for a new queue there brings the ResourceManager down")
          .subject(fault.subject())
          .fix(
              RepairingRule.repair(
                  context.view(), fault, true, "Correct the property, or remove it"));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A template for flexibly created queues has a value that no such queue can take.")
        .why(
            "Templates are read only when a queue is created, so the ResourceManager starts, and"
                + " exits when the first job asks for a new queue. In legacy mode a template's"
                + " capacity must be a weight; a percentage carried over from `leaf-queue-template`"
                + " is the usual cause.")
        .symptom("Fatal issue during scheduling")
        .fix(
            "Safe where the text can mean only one thing. Replacing a percentage or an absolute"
                + " capacity by the default weight is unsafe.")
        .safeBecause(
            "No queue can be made from the template as it stands, and the repair writes "
                + "the one thing that the text can mean.")
        .source("Seen on Hadoop 3.4.3, for a percentage, an absolute capacity and a malformed one.")
        .shownBy(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=1w",
                "root." + QueueTree.FLEXIBLE + "=true",
                "root.auto-queue-creation-v2.leaf-template.capacity=10"));
  }
}
