package dev.yarnmend.queues;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Each queue's effective minimum and maximum on each partition, as the scheduler works them out.
 */
public final class Shares {
  /** Stands in for a size that is not known: so large that nothing is scaled down or rounded. */
  public static final Resources VAST = Resources.of(1L << 40, 1L << 40);

  private static final int MEMORY = 0;
  private static final int CORES = 1;

  /** What one queue gets of one partition. */
  public static final class Share {
    private static final Share NOTHING = new Share();

    private final double[] minimum = new double[2];
    private final double[] maximum = new double[2];

    /** The parts of the partition that percentages below this queue multiply. */
    private double fraction;

    private double maximumFraction;
    private Resources cap = Resources.NONE;

    public Resources minimum() {
      return whole(minimum);
    }

    public Resources maximum() {
      return whole(maximum);
    }

    private static Resources whole(double[] amounts) {
      return Resources.of((long) (amounts[MEMORY] + 1e-6), (long) (amounts[CORES] + 1e-6));
    }
  }

  private final QueueTree tree;
  private final boolean countsCores;
  private final Function<String, Resources> sizes;
  private final Map<String, Map<QueueNode, Share>> shares = new HashMap<>();

  /** {@code sizes} gives the size of each partition, by its label. */
  public Shares(QueueTree tree, Function<String, Resources> sizes) {
    this.tree = tree;
    this.sizes = sizes;
    this.countsCores = tree.countsCores();
    tree.root().labels().forEach(this::fillRoot);
    for (QueueNode queue : tree.queues()) {
      if (!queue.children.isEmpty()) {
        queue
            .childrenByLabel()
            .forEach(
                (label, children) -> {
                  if (tree.isLegacy()) {
                    divideByOneMode(queue, label, children);
                  } else {
                    divideByPrecedence(queue, label, children, MEMORY);
                    divideByPrecedence(queue, label, children, CORES);
                  }
                });
      }
    }
  }

  /** The sizes of the partitions, where a ResourceManager gave them and has nodes. */
  public static Map<String, Resources> liveSizes(Cluster cluster) {
    Live live = cluster.live();
    Map<String, Resources> sizes = new LinkedHashMap<>();
    if (live != null) {
      sizes.putAll(live.partitions());
      sizes.values().removeIf(size -> size.memory() == 0);
    }
    return sizes;
  }

  public Share of(QueueNode queue, String label) {
    return shares.getOrDefault(label, Collections.emptyMap()).getOrDefault(queue, Share.NOTHING);
  }

  private Share make(QueueNode queue, String label) {
    return shares
        .computeIfAbsent(label, unused -> new IdentityHashMap<>())
        .computeIfAbsent(queue, unused -> new Share());
  }

  private void fillRoot(String label) {
    QueueNode root = tree.root();
    Share share = make(root, label);
    copy(amounts(sizes.apply(label)), 1, share.minimum);
    copy(share.minimum, 1, share.maximum);
    share.fraction = root.minimum(label).percent / 100.0;
    share.maximumFraction = Math.max(0, root.maximum(label).percent / 100.0);
    share.cap = root.maximum(label).absolute;
  }

  private void divideByOneMode(QueueNode parent, String label, List<QueueNode> children) {
    Share whole = of(parent, label);
    double[] size = amounts(sizes.apply(label));
    double weights = 0;
    Resources asked = Resources.NONE;
    for (QueueNode child : children) {
      weights += Math.max(0, child.minimum(label).weight);
      asked = asked.plus(child.minimum(label).absolute);
    }
    boolean scaled = compare(whole.minimum, amounts(asked), size) < 0;
    for (QueueNode child : children) {
      Share share = make(child, label);
      Capacity minimum = child.minimum(label);
      share.cap = child.maximum(label).absolute;
      share.cap = share.cap.isNone() && !minimum.absolute.isNone() ? whole.cap : share.cap;
      if (child.isAbsolute(label)) {
        for (int r = MEMORY; r <= CORES; r++) {
          double ratio =
              scaled && amounts(asked)[r] != 0 ? whole.minimum[r] / amounts(asked)[r] : 1;
          share.minimum[r] = Math.floor(amounts(minimum.absolute)[r] * ratio + 1e-6);
        }
        double[] limit = limitUnder(parent, label);
        boolean inherits = share.cap.isNone() || compare(amounts(share.cap), limit, size) > 0;
        copy(inherits ? limit : amounts(share.cap), 1, share.maximum);
        share.fraction = whole.fraction * ratio(share.minimum, whole.minimum, size);
        share.maximumFraction = whole.maximumFraction * ratio(share.maximum, whole.maximum, size);
      } else {
        share.fraction =
            whole.fraction
                * Math.max(minimum.percent / 100.0, weights > 1e-6 ? minimum.weight / weights : 0);
        share.maximumFraction =
            whole.maximumFraction * Math.max(0, child.maximum(label).percent / 100.0);
        copy(size, share.fraction, share.minimum);
        copy(size, share.maximumFraction, share.maximum);
      }
    }
  }

  /** The most that a queue with an absolute capacity may have under this parent. */
  private double[] limitUnder(QueueNode parent, String label) {
    Share whole = of(parent, label);
    QueueNode above = parent.parent();
    if (!whole.cap.isNone() && (above != null || tree.since(3, 4))) {
      return amounts(whole.cap);
    }
    return above == null || tree.since(3, 4) ? whole.maximum : of(above, label).maximum;
  }

  /** Absolute amounts are served first, percentages divide the rest, and weights what remains. */
  private void divideByPrecedence(QueueNode parent, String label, List<QueueNode> children, int r) {
    Share whole = of(parent, label);
    double left = whole.minimum[r];
    for (Mode mode : Arrays.asList(Mode.ABSOLUTE, Mode.PERCENTAGE, Mode.WEIGHT)) {
      List<QueueNode> served = new ArrayList<>();
      double sum = 0;
      for (QueueNode child : children) {
        List<Capacity.Part> vector = child.minimum(label).vector;
        if (!vector.isEmpty() && vector.get(r).mode == mode) {
          served.add(child);
          sum += vector.get(r).value;
        }
      }
      double pool = left;
      for (QueueNode child : served) {
        Share share = make(child, label);
        double value = child.minimum(label).vector.get(r).value;
        double minimum;
        if (mode == Mode.WEIGHT) {
          minimum = sum == 0 ? 0 : Math.floor(pool * value / sum + 0.5);
        } else if (mode == Mode.PERCENTAGE) {
          minimum = Math.floor(pool * value / 100);
        } else {
          minimum = Math.floor(sum > pool && !parent.isManaged() ? value * pool / sum : value);
        }
        share.maximum[r] = cappedBy(whole.maximum[r], child.maximum(label).vector, r);
        minimum =
            r == CORES && share.minimum[MEMORY] == 0 ? 0 : Math.min(minimum, share.maximum[r]);
        share.minimum[r] = minimum <= left ? minimum : parent.isManaged() ? 0 : left;
        left -= share.minimum[r];
      }
    }
  }

  private static double cappedBy(double limit, List<Capacity.Part> vector, int r) {
    Capacity.Part part = vector.isEmpty() ? Capacity.Part.NONE : vector.get(r);
    double own = Math.floor(part.mode == Mode.PERCENTAGE ? limit * part.value / 100 : part.value);
    return own == 0 ? limit : Math.min(own, limit);
  }

  /** By memory, or where cores count by the larger share of the partition and then the smaller. */
  private int compare(double[] left, double[] right, double[] size) {
    int order = Double.compare(dominant(left, size), dominant(right, size));
    return order != 0 || !countsCores
        ? order
        : Double.compare(
            left[MEMORY] / size[MEMORY] + left[CORES] / size[CORES],
            right[MEMORY] / size[MEMORY] + right[CORES] / size[CORES]);
  }

  private double ratio(double[] part, double[] whole, double[] size) {
    return dominant(whole, size) > 0 ? dominant(part, size) / dominant(whole, size) : 0;
  }

  private double dominant(double[] amounts, double[] size) {
    return Math.max(amounts[MEMORY] / size[MEMORY], countsCores ? amounts[CORES] / size[CORES] : 0);
  }

  private static double[] amounts(Resources resources) {
    return new double[] {(double) resources.memory(), (double) resources.vcores()};
  }

  private static void copy(double[] from, double factor, double[] to) {
    to[MEMORY] = from[MEMORY] * factor;
    to[CORES] = from[CORES] * factor;
  }
}
