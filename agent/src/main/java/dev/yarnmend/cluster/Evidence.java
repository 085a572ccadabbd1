package dev.yarnmend.cluster;

import dev.yarnmend.Internal;
import java.time.Instant;

/**
 * A kind of fact about the running cluster that no configuration holds. A rule declares the kinds
 * that it needs in its scope, and an {@link EvidenceSource} gathers them before the rule runs.
 */
@SuppressWarnings("UnusedTypeParameter") // It ties a kind to the type of its samples.
@Internal
public final class Evidence<T> {
  /** The running queues and partitions, which come with a ResourceManager's snapshot. */
  public static final Evidence<Live> SCHEDULER = new Evidence<>("the running scheduler");

  private final String name;

  /** The name completes "it needs ...". */
  public Evidence(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }

  /** A value, with where and when it was obtained. */
  public static final class Sample<T> {
    public final T value;
    public final String source;
    public final Instant time;

    public Sample(T value, String source, Instant time) {
      this.value = value;
      this.source = source;
      this.time = time;
    }
  }
}
