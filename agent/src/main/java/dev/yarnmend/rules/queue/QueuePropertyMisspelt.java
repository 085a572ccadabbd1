package dev.yarnmend.rules.queue;

import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class QueuePropertyMisspelt extends TreeRule {
  private static final List<String> OF_QUEUES =
      Lists.trimmed(
          "capacity,maximum-capacity,queues,state,priority,reservable,ordering-policy,"
              + "minimum-user-limit-percent,user-limit-factor,maximum-applications,max-parallel-apps,"
              + "maximum-am-resource-percent,maximum-allocation,maximum-allocation-mb,"
              + "maximum-allocation-vcores,acl_submit_applications,acl_administer_queue,"
              + "acl_application_max_priority,accessible-node-labels,default-node-label-expression,"
              + "disable_preemption,intra-queue-preemption.disable_preemption,"
              + "default-application-priority,maximum-application-lifetime,"
              + "default-application-lifetime,allow-zero-capacity-sum,auto-create-child-queue.enabled,"
              + "auto-create-child-queue.max-queues,leaf-queue-template.capacity,"
              + "leaf-queue-template.maximum-capacity,auto-queue-creation-v2.enabled,"
              + "auto-queue-creation-v2.max-queues");
  private static final List<String> OF_SCHEDULER =
      Lists.trimmed(
          "maximum-applications,maximum-am-resource-percent,resource-calculator,node-locality-delay,"
              + "rack-locality-additional-delay,queue-mappings,queue-mappings-override.enable,"
              + "mapping-rule-format,mapping-rule-json,mapping-rule-json-file,"
              + "legacy-queue-mode.enabled,schedule-asynchronously.enable,application.fail-fast,"
              + "global-queue-max-application,user-limit-factor,minimum-user-limit-percent,"
              + "max-parallel-apps,lazy-preemption-enabled,multi-node-placement-enabled");

  /** HDP has always shipped this, to no effect. */
  private static final String STOCK = QueueTree.PREFIX + "default.minimum-user-limit-percent";

  QueuePropertyMisspelt() {
    super("queue-property-misspelt");
  }

  @Override
  void check(Context context, QueueTree tree) {
    Map<String, String> meant = new HashMap<>();
    OF_QUEUES.forEach(name -> meant.put(name, name));
    for (QueueNode queue : tree.queues()) {
      for (String property : queue.properties().keySet()) {
        String label = property.startsWith(QueueNode.LABELS) ? QueueTree.labelIn(property) : null;
        String prefix = label == null ? "" : QueueNode.on(label, "");
        String word = property.substring(prefix.length());
        String name = meant.computeIfAbsent(word, QueuePropertyMisspelt::meantOfQueue);
        if (!name.equals(word)) {
          report(context, queue.key(property), queue.key(prefix + name));
        }
      }
    }
    for (String key : context.view().keys(QueueTree.PREFIX)) {
      if (!key.startsWith("root.", QueueTree.PREFIX.length()) && !key.equals(STOCK)) {
        checkGlobal(context, tree, key);
      }
    }
  }

  private static String meantOfQueue(String word) {
    String name = Typos.meant(word, OF_QUEUES);
    // With a short name in front, it is the property of a queue that is not listed.
    return name == null || word.endsWith("." + name) ? word : name;
  }

  private static void checkGlobal(Context context, QueueTree tree, String key) {
    String word = key.substring(QueueTree.PREFIX.length());
    int dot = word.lastIndexOf('.');
    String name = Typos.meant(word, OF_SCHEDULER);
    if (dot > 0
        && tree.at("root." + word.substring(0, dot)) != null
        && OF_QUEUES.contains(word.substring(dot + 1))) {
      report(context, key, QueueTree.PREFIX + "root." + word);
    } else if (name != null && !name.equals(word)) {
      report(context, key, QueueTree.PREFIX + name);
    }
  }

  private static void report(Context context, String key, String meant) {
    View view = context.view();
    String value = view.written(key);
    // Old stock files have acl_administer_queues, with a star that would change nothing.
    if (!value.trim().equals("*")) {
      context
          .report(
              view.isSet(meant) ? Severity.NOTE : Severity.WARNING,
              key,
              "nothing reads this property; it looks like " + meant)
          .relatedTo(meant)
          .fix(
              view.isSet(meant)
                  ? Fix.manual("Remove it, since the right one is set too")
                  : Fix.unsafe(
                      "Rename it",
                      "it wakes a value that has never applied",
                      view.remove(key),
                      view.set(meant, value)));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A scheduler property is a slip for another, or has a queue's path without `root.`.")
        .why(
            "The scheduler passes over names that it does not know, so the limit or ACL silently"
                + " does not apply.")
        .fix("Unsafe: renaming it wakes a value that has never applied.")
        .source("Hadoop's CapacitySchedulerConfiguration.")
        .shownBy(oneQueue("3.4.3", "root.default.user-limit-facter=2"));
  }
}
