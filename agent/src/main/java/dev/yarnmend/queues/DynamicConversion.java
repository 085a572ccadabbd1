package dev.yarnmend.queues;

import dev.yarnmend.cluster.Resources;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiFunction;

/** Carries automatic queue creation and its templates into another mode. */
final class DynamicConversion {
  private static final String V1 = "auto-create-child-queue.";
  private static final String V2 = "auto-queue-creation-v2.";

  private final QueueTree tree;
  private final Mode target;
  private final Proposal proposal;
  private final BiFunction<QueueNode, String, Resources> amountAfter;
  private final Shares shares;

  DynamicConversion(
      QueueTree tree,
      Mode target,
      Proposal proposal,
      BiFunction<QueueNode, String, Resources> amountAfter,
      Shares shares) {
    this.tree = tree;
    this.target = target;
    this.proposal = proposal;
    this.amountAfter = amountAfter;
    this.shares = shares;
  }

  void convert(QueueNode queue, boolean keepManaged) {
    if (queue.isManaged()) {
      if (target == Mode.WEIGHT && !keepManaged && tree.canBeParent(queue)) {
        makeFlexible(queue, queue.template());
      } else {
        convertTemplate(queue, queue.template());
      }
    } else if (queue.isFlexible()) {
      boolean childless = queue.children.isEmpty();
      if (!tree.canBeParent(queue)) {
        switchOff(queue, "it made root.default a parent, which takes no jobs");
      } else if (target != Mode.WEIGHT && !childless && tree.isLegacy()) {
        switchOff(
            queue,
            "it works only beside weights; jobs for a queue that does not exist are rejected from"
                + " now on");
      } else if (target == Mode.ABSOLUTE && !queue.isRoot() && tree.isLegacy()) {
        makeManaged(queue);
      } else if (target != Mode.WEIGHT && !childless) {
        proposal.note(
            "the dynamic queues under "
                + queue
                + " have weights, and get only what its static children leave");
      }
    }
  }

  private void switchOff(QueueNode queue, String reason) {
    proposal.set(queue.key(QueueTree.FLEXIBLE), "false");
    proposal.note("flexible queue creation is switched off for " + queue + ", since " + reason);
  }

  private void convertTemplate(QueueNode queue, QueueNode template) {
    for (String label : template.labels()) {
      Capacity minimum = template.minimum(label);
      String key = template.capacityKey(label);
      String maximumKey = template.maximumKey(label);
      boolean absolute = !minimum.absolute.isNone();
      if (target != Mode.ABSOLUTE && absolute) {
        proposal.set(key, percent(minimum.absolute, queue.minimum(label).absolute));
        if (ModeConversion.isList(template.maximum(label))) {
          proposal.set(maximumKey, percentageMaximum(queue, template, label));
        }
      } else if (target == Mode.ABSOLUTE && minimum.percent > 0) {
        proposal.set(key, part(amountAfter.apply(queue, label), minimum.percent));
        Resources limit = shares.of(queue, label).maximum();
        float maximum = template.maximum(label).percent;
        proposal.set(
            maximumKey,
            maximum < 100 && limit.memory() < Shares.VAST.memory() / 1000
                ? part(limit, maximum)
                : null);
      } else if (target != Mode.WEIGHT && minimum.weight > 0) {
        proposal.set(
            key, target == Mode.ABSOLUTE ? amountAfter.apply(queue, label).toString() : "100");
        noteFixedShare(queue);
      }
    }
  }

  private void makeFlexible(QueueNode queue, QueueNode template) {
    for (Map.Entry<String, String> property : queue.properties.entrySet()) {
      String name = property.getKey();
      if (name.startsWith(V1) || name.startsWith(QueueNode.TEMPLATE + ".")) {
        proposal.set(queue.key(name), null);
      }
    }
    proposal.set(queue.key(QueueTree.FLEXIBLE), "true");
    if (queue.get(V1 + "max-queues") != null) {
      proposal.set(queue.key(V2 + "max-queues"), queue.get(V1 + "max-queues"));
    }
    template
        .properties
        .keySet()
        .forEach(
            name -> proposal.set(flexibleKey(queue, name), tree.view().raw(template.key(name))));
    for (String label : template.labels()) {
      if (template.minimum(label).isPositive() && template.minimum(label).weight < 0) {
        proposal.set(flexibleKey(queue, QueueNode.on(label, QueueNode.CAPACITY)), "1w");
      }
      if (ModeConversion.isList(template.maximum(label))) {
        proposal.set(
            flexibleKey(queue, QueueNode.on(label, QueueNode.MAXIMUM)),
            percentageMaximum(queue, template, label));
      }
    }
    proposal.note(
        queue
            + " now creates queues flexibly: they share it equally where each had a fixed part, and"
            + " a job may name a new one; --keep-managed leaves it as it is");
  }

  /** Hadoop finds a dynamic queue's labels only under the template that is for all of them. */
  private static String flexibleKey(QueueNode queue, String property) {
    return queue.key(
        V2 + (QueueTree.labelIn(property) == null ? "leaf-template." : "template.") + property);
  }

  private void makeManaged(QueueNode queue) {
    for (String prefix : Arrays.asList(V2 + "template.", V2 + "leaf-template.")) {
      for (String name : queue.properties.keySet()) {
        if (name.startsWith(prefix)) {
          proposal.set(queue.key(name), null);
          if (!name.endsWith(QueueNode.CAPACITY)) {
            proposal.set(
                queue.key(QueueNode.TEMPLATE + "." + name.substring(prefix.length())),
                tree.view().raw(queue.key(name)));
          }
        }
      }
    }
    proposal.set(queue.key(QueueTree.FLEXIBLE), "false");
    proposal.set(queue.key(QueueNode.MANAGED), "true");
    if (queue.get(V2 + "max-queues") != null) {
      proposal.set(queue.key(V1 + "max-queues"), queue.get(V2 + "max-queues"));
    }
    for (String label : queue.labels()) {
      if (!amountAfter.apply(queue, label).isNone()) {
        proposal.set(
            queue.template().capacityKey(label), amountAfter.apply(queue, label).toString());
      }
    }
    proposal.note(
        queue
            + " becomes a managed parent, which creates one level of leaves, and only those that a"
            + " placement rule names");
    noteFixedShare(queue);
  }

  private void noteFixedShare(QueueNode queue) {
    proposal.note(
        target
            + " mode cannot share "
            + queue
            + " equally among its dynamic queues: the first gets all of it, as it did alone; lower "
            + QueueNode.TEMPLATE
            + ".capacity to guarantee several");
  }

  private String percentageMaximum(QueueNode queue, QueueNode template, String label) {
    Resources own = template.maximum(label).absolute;
    return own.isNone() ? "100" : percent(own, shares.of(queue, label).maximum());
  }

  private static String percent(Resources part, Resources whole) {
    return Decimals.of(
        whole.memory() == 0 ? 0 : Math.min(100, 100.0 * part.memory() / whole.memory()), 3);
  }

  private static String part(Resources whole, float percent) {
    return Resources.of(
            (long) (whole.memory() * (percent / 100.0)),
            (long) (whole.vcores() * (percent / 100.0)))
        .toString();
  }
}
