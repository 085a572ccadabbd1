package dev.yarnmend.rules;

import dev.yarnmend.Internal;

/**
 * A rule about all views together, such as hosts that disagree. It is called once for a cluster.
 */
@Internal
public abstract class ClusterRule extends Rule {
  protected ClusterRule(String id, Scope scope) {
    super(id, scope);
  }

  protected abstract void check(ClusterContext cluster);

  @Override
  protected final void check(Context context) {
    throw new UnsupportedOperationException("a cluster rule has no single view");
  }
}
