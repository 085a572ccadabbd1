package dev.yarnmend.target.yarn;

import com.google.auto.value.AutoValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The nodes that a ResourceManager lists, found by a manager's names for their hosts. */
public final class NodeList {
  /** One NodeManager's registration. */
  @AutoValue
  public abstract static class Node {
    public abstract String host();

    /** As YARN spells it: RUNNING, UNHEALTHY, LOST and so on. */
    public abstract String state();

    /** The time of the health report in its last heartbeat, on the node's clock. */
    public abstract long reported();

    public static Node of(String host, String state, long reported) {
      return new AutoValue_NodeList_Node(host, state, reported);
    }

    public final boolean isRunning() {
      return state().equals("RUNNING");
    }

    public final boolean isUnhealthy() {
      return state().equals("UNHEALTHY");
    }
  }

  private final Map<String, Node> byHost = new HashMap<>();

  /** Of several entries for a host, as a change of port leaves, the latest counts. */
  public NodeList(List<Node> nodes) {
    for (Node node : nodes) {
      byHost.merge(
          node.host().toLowerCase(Locale.ROOT),
          node,
          (one, other) -> other.reported() > one.reported() ? other : one);
    }
  }

  /** A name without a domain stands for the one that has it, unless several do. */
  public Optional<Node> find(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    Node node = byHost.get(name);
    if (node != null || name.contains(".")) {
      return Optional.ofNullable(node != null ? node : byHost.get(name.split("\\.", 2)[0]));
    }
    List<Node> longer =
        byHost.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(name + "."))
            .map(Map.Entry::getValue)
            .collect(Collectors.toList());
    return longer.size() == 1 ? Optional.of(longer.get(0)) : Optional.empty();
  }

  /** How many send heartbeats, healthy or not. */
  public int joined() {
    return (int)
        byHost.values().stream().filter(node -> node.isRunning() || node.isUnhealthy()).count();
  }
}
