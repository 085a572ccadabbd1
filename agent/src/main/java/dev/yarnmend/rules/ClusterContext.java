package dev.yarnmend.rules;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What a {@link ClusterRule} may look at, and where it reports. */
@Internal
public final class ClusterContext {
  private final Map<View, Context> contexts;

  ClusterContext(Map<View, Context> contexts) {
    this.contexts = contexts;
  }

  /** The role's views that are in the rule's scope, and have its evidence. */
  public List<View> views(Role role) {
    return Lists.filter(contexts.keySet(), view -> view.role() == role);
  }

  /** For one of {@link #views}: its evidence, and the place for findings about it. */
  public Context on(View view) {
    return Objects.requireNonNull(contexts.get(view));
  }

  /** The role's hosts by the value that they have for a key; an unset key counts as empty. */
  public Map<String, List<String>> hostsByValue(Role role, String key) {
    Map<String, List<String>> hosts = new TreeMap<>();
    views(role)
        .forEach(
            view ->
                hosts
                    .computeIfAbsent(view.get(key, ""), unused -> new ArrayList<>())
                    .addAll(view.hosts()));
    return hosts;
  }
}
