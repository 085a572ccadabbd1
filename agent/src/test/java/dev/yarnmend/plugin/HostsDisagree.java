package dev.yarnmend.plugin;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.ClusterContext;
import dev.yarnmend.rules.ClusterRule;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Scope;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A cluster rule for the tests: the NodeManagers that differ from most others in one key. */
final class HostsDisagree extends ClusterRule {
  static final String KEY = "yarn.nodemanager.local-dirs";

  HostsDisagree() {
    super("hosts-disagree", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(ClusterContext cluster) {
    Map<String, List<String>> hosts = cluster.hostsByValue(Role.NODEMANAGER, KEY);
    String usual =
        Collections.max(hosts.keySet(), Comparator.comparing(value -> hosts.get(value).size()));
    for (View view : cluster.views(Role.NODEMANAGER)) {
      if (!view.get(KEY, "").equals(usual)) {
        cluster
            .on(view)
            .error(KEY, "most hosts have " + usual)
            .hosts(view.hosts())
            .fix(Fix.manual("Make them alike"));
      }
    }
  }

  @Override
  public Doc doc() {
    throw new UnsupportedOperationException();
  }
}
