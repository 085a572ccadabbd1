package dev.yarnmend.cluster;

import dev.yarnmend.Internal;

/**
 * Gathers one kind of evidence. It is asked only for a running cluster that the operator named,
 * only if a rule declares that kind, and once for each view in that rule's scope.
 */
@Internal
public interface EvidenceSource<T> {
  Evidence<T> kind();

  /**
   * A sample from a daemon with this view. A {@link Refusal} makes the rules that need it "not
   * checked".
   */
  Evidence.Sample<T> sample(View view);
}
