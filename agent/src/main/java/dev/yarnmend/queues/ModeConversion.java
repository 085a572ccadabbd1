package dev.yarnmend.queues;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.config.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites every capacity in one mode, so that each queue keeps its effective share. */
public final class ModeConversion {
  private static final double TOLERANCE = 0.001;
  private static final int NAMED = 5;

  private final QueueTree tree;
  private final Mode target;
  private final Map<String, Resources> sizes;
  private final Shares shares;
  private final Proposal proposal;
  private final boolean hasAmounts;

  /** For each label, the queues that end with nothing there. */
  private final Map<String, Set<QueueNode>> emptied = new HashMap<>();

  /** For each label, the minimum and maximum that each queue is given in absolute mode. */
  private final Map<String, Map<QueueNode, Resources[]>> amounts = new HashMap<>();

  /** {@code sizes} has the partitions whose size is known. */
  public ModeConversion(QueueTree tree, Mode target, Map<String, Resources> sizes) {
    this.tree = tree;
    this.target = target;
    this.sizes = sizes;
    this.shares = new Shares(tree, this::size);
    this.proposal = new Proposal(tree.view());
    this.hasAmounts =
        tree.queues().stream()
            .anyMatch(
                queue -> queue.labels().stream().anyMatch(label -> hasBrackets(queue, label)));
  }

  private static boolean hasBrackets(QueueNode queue, String label) {
    return isList(queue.minimum(label)) || isList(queue.maximum(label));
  }

  static boolean isList(Capacity capacity) {
    return String.valueOf(capacity.text()).contains("[");
  }

  private Resources size(String label) {
    return sizes.getOrDefault(label, Shares.VAST);
  }

  /**
   * {@code keepManaged} leaves managed parents as such where weight mode would make them flexible.
   */
  public Proposal propose(boolean keepManaged) {
    if (!isInTargetMode()) {
      requireSizes();
      for (String label : tree.root().labels()) {
        convertRoot(label);
      }
      Map<QueueNode, Set<String>> reached = new HashMap<>();
      reached.put(tree.root(), tree.root().labels());
      for (QueueNode parent : tree.queues()) {
        Set<String> labels = reached.getOrDefault(parent, Collections.emptySet());
        parent
            .childrenByLabel()
            .forEach(
                (label, children) -> {
                  if (labels.contains(label) && !parent.children.isEmpty()) {
                    convertChildren(parent, label, children);
                    children.forEach(
                        child ->
                            reached.computeIfAbsent(child, unused -> new HashSet<>()).add(label));
                  }
                });
        parent.labels().stream()
            .filter(label -> !labels.contains(label))
            .forEach(label -> dropLabel(parent, label));
      }
    }
    DynamicConversion dynamic =
        new DynamicConversion(tree, target, proposal, this::minimumAfter, shares);
    tree.queues().forEach(queue -> dynamic.convert(queue, keepManaged));
    return proposal;
  }

  private Resources minimumAfter(QueueNode queue, String label) {
    Resources[] given = amounts.getOrDefault(label, Collections.emptyMap()).get(queue);
    return given != null ? given[0] : queue.minimum(label).absolute;
  }

  private boolean isInTargetMode() {
    return tree.queues().stream()
        .skip(1)
        .allMatch(
            queue ->
                queue.labels().stream()
                    .map(queue::minimum)
                    .allMatch(
                        capacity ->
                            capacity.text() == null
                                || (capacity.mode() == target
                                    && (target == Mode.ABSOLUTE || !isList(capacity)))));
  }

  private void requireSizes() {
    for (QueueNode queue : tree.queues()) {
      for (String label : queue.labels()) {
        boolean needed =
            !queue.isRoot()
                && (target == Mode.ABSOLUTE
                    ? queue.minimum(label).isPositive()
                    : isList(queue.minimum(label)));
        if (needed && !sizes.containsKey(label)) {
          throw new Refusal(
              "absolute capacities need the size of "
                  + (label.isEmpty() ? "the cluster" : "the partition '" + label + "'")
                  + "; give --cluster-resource "
                  + (label.isEmpty() ? "" : label + "=")
                  + "MEMORY_MB,VCORES");
        }
      }
    }
  }

  private void convertRoot(String label) {
    QueueNode root = tree.root();
    Capacity own = root.minimum(label);
    if (isList(own) || (own.mode() == Mode.WEIGHT && target != Mode.WEIGHT)) {
      proposal.set(root.capacityKey(label), "100");
    }
    if (root.maximum(label).text() != null && (hasAmounts || target == Mode.ABSOLUTE)) {
      proposal.set(root.maximumKey(label), "100");
    }
    amounts
        .computeIfAbsent(label, unused -> new HashMap<>())
        .put(root, new Resources[] {size(label), size(label)});
  }

  private void dropLabel(QueueNode queue, String label) {
    for (String property : queue.properties.keySet()) {
      if (property.startsWith(QueueNode.on(label, ""))) {
        proposal.set(queue.key(property), null);
      }
    }
    proposal.note(
        queue
            + " loses its properties for '"
            + label
            + "', which gave it nothing, since a parent has no capacity there");
  }

  private void convertChildren(QueueNode parent, String label, List<QueueNode> children) {
    if (target == Mode.ABSOLUTE) {
      toAmounts(parent, label, children);
      return;
    }
    Mode shared = sharedMode(label, children);
    double[] parts =
        children.stream()
            .mapToDouble(
                child ->
                    shared == null
                        ? shares.of(child, label).minimum().memory()
                        : child.minimum(label).relative())
            .toArray();
    Set<QueueNode> empty = emptied.computeIfAbsent(label, unused -> new HashSet<>());
    if (target == Mode.PERCENTAGE && empty.contains(parent)) {
      Arrays.fill(parts, 0);
    } else if (target == Mode.PERCENTAGE && tree.isLegacy() && Arrays.stream(parts).sum() == 0) {
      proposal.set(parent.key(QueueNode.ZERO_SUM), "true");
    }
    List<String> percentages = Decimals.percentages(parts);
    for (int i = 0; i < parts.length; i++) {
      QueueNode child = children.get(i);
      boolean kept = shared == target && !empty.contains(parent);
      String number =
          shared == Mode.PERCENTAGE && target == Mode.WEIGHT
              ? Decimals.of(parts[i], 4)
              : percentages.get(i);
      if (!kept && (child.minimum(label).text() != null || parts[i] > 0)) {
        proposal.set(child.capacityKey(label), target == Mode.WEIGHT ? number + "w" : number);
      }
      if (target == Mode.PERCENTAGE && (kept ? parts[i] == 0 : number.equals("0"))) {
        empty.add(child);
      }
      if (hasAmounts) {
        toPercentageMaximum(parent, label, child);
      }
    }
  }

  /** The one relative mode whose numbers give these siblings' proportions, or null. */
  private static @Nullable Mode sharedMode(String label, List<QueueNode> children) {
    double percent = 0;
    boolean weights = false;
    for (QueueNode child : children) {
      Capacity capacity = child.minimum(label);
      if (isList(capacity)) {
        return null;
      }
      percent += capacity.percent;
      weights |= capacity.weight >= 0;
    }
    if (weights) {
      return percent == 0 ? Mode.WEIGHT : null;
    }
    return percent == 0 || Math.abs(percent - 100) <= 0.05 ? Mode.PERCENTAGE : null;
  }

  private void toPercentageMaximum(QueueNode parent, String label, QueueNode child) {
    long above = shares.of(parent, label).maximum().memory();
    double percent =
        above == 0
            ? 100
            : Math.min(
                100, Math.ceil(1e5 * shares.of(child, label).maximum().memory() / above) / 1e3);
    if (child.maximum(label).text() != null
        || (percent < 100 && child.minimum(label).isPositive())) {
      proposal.set(child.maximumKey(label), Decimals.of(percent, 3));
    }
  }

  /** Rounds down from the top, so that children never outgrow their parent. */
  private void toAmounts(QueueNode parent, String label, List<QueueNode> children) {
    Map<QueueNode, Resources[]> given = amounts.computeIfAbsent(label, unused -> new HashMap<>());
    Resources[] whole = Objects.requireNonNull(given.get(parent));
    Resources sum = Resources.NONE;
    for (QueueNode child : children) {
      sum = sum.plus(shares.of(child, label).minimum());
    }
    for (QueueNode child : children) {
      Shares.Share share = shares.of(child, label);
      long memory = fit(share.minimum().memory(), sum.memory(), whole[0].memory());
      Resources minimum =
          Resources.of(
              memory,
              memory == 0 ? 0 : fit(share.minimum().vcores(), sum.vcores(), whole[0].vcores()));
      Resources maximum =
          Resources.of(
              Math.min(whole[1].memory(), Math.max(minimum.memory(), share.maximum().memory())),
              Math.min(whole[1].vcores(), Math.max(minimum.vcores(), share.maximum().vcores())));
      boolean limited =
          !maximum.equals(whole[1]) && maximum.memory() > 0 && sizes.containsKey(label);
      given.put(child, new Resources[] {minimum, limited ? maximum : whole[1]});
      boolean unwritable = minimum.isNone() && !label.isEmpty() && !tree.since(3, 4);
      proposal.set(child.capacityKey(label), unwritable ? null : minimum.toString());
      proposal.set(child.maximumKey(label), limited && !unwritable ? maximum.toString() : null);
    }
  }

  private static long fit(long part, long sum, long whole) {
    return sum <= whole ? part : (long) ((double) part * whole / sum);
  }

  /**
   * Compares the result with the original. It notes the maximums that moved, and returns what the
   * new mode could not keep of the guarantees.
   */
  public List<String> losses(QueueTree converted) {
    Shares after = new Shares(converted, this::size);
    boolean countsCores = tree.countsCores();
    List<String> losses = new ArrayList<>();
    List<String> lesser = new ArrayList<>();
    for (QueueNode queue : tree.queues()) {
      QueueNode counterpart = Objects.requireNonNull(converted.at(queue.path()));
      for (String label : queue.labels()) {
        Shares.Share old = shares.of(queue, label);
        Shares.Share now = after.of(counterpart, label);
        Resources size = size(label);
        String of = " of " + queue + CapacityChecks.where(label);
        moved(
            "the minimum" + of,
            old.minimum().memory(),
            now.minimum().memory(),
            size.memory(),
            0,
            losses);
        if (old.minimum().memory() > 0) {
          moved(
              "the maximum" + of,
              old.maximum().memory(),
              now.maximum().memory(),
              size.memory(),
              0,
              lesser);
          if (hasAmounts) {
            moved(
                "the cores" + of,
                old.minimum().vcores(),
                now.minimum().vcores(),
                size.vcores(),
                queue.depth(),
                countsCores ? losses : lesser);
          }
        }
        String text = String.valueOf(queue.minimum(label).text());
        if (!text.equals(counterpart.minimum(label).text())
            && !Brackets.otherResources(text).isEmpty()) {
          losses.add(
              "the " + Lists.prose(Brackets.otherResources(text)) + of + " would be dropped");
        }
      }
    }
    shortened(lesser)
        .forEach(change -> proposal.note(target + " mode cannot keep everything: " + change));
    return shortened(losses);
  }

  private static void moved(
      String what, long old, long now, long size, int rounding, List<String> into) {
    if (Math.abs(old - now) > Math.max(rounding, TOLERANCE * size)) {
      into.add(
          what
              + " would go from "
              + Decimals.of(100.0 * old / size, 2)
              + "% to "
              + Decimals.of(100.0 * now / size, 2)
              + "%");
    }
  }

  private static List<String> shortened(List<String> lines) {
    List<String> first = new ArrayList<>(lines.subList(0, Math.min(NAMED, lines.size())));
    if (lines.size() > NAMED) {
      first.add((lines.size() - NAMED) + " more would change");
    }
    return first;
  }
}
