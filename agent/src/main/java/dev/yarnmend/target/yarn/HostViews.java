package dev.yarnmend.target.yarn;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Daemon;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Finds the configuration of a role on a host. */
public final class HostViews {
  private final Map<String, View> byRoleAndHost = new HashMap<>();
  private final Map<Role, View> usual = new EnumMap<>(Role.class);

  public HostViews(Cluster cluster) {
    for (View view : cluster.views()) {
      usual.merge(view.role(), view, (first, next) -> first.group() == null ? first : next);
      view.hosts().forEach(host -> byRoleAndHost.put(view.role() + " " + host, view));
    }
  }

  public View of(Daemon daemon) {
    View view = byRoleAndHost.get(daemon.role() + " " + daemon.host());
    view = view == null ? usual.get(daemon.role()) : view;
    if (view == null) {
      throw new Refusal("the manager gave no configuration for the " + daemon);
    }
    return view;
  }
}
