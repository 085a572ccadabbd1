package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Values;
import org.jspecify.annotations.Nullable;

/** What a container asks for and a node offers. */
enum Resource {
  MEMORY(Keys.NODE_MEMORY, "mb", " MB"),
  CORES("yarn.nodemanager.resource.cpu-vcores", "vcores", " vcores");

  final String nodeKey;

  /** Ends the keys of the scheduler's minimum and maximum allocation. */
  final String suffix;

  /** Follows an amount in a message. */
  final String unit;

  Resource(String nodeKey, String suffix, String unit) {
    this.nodeKey = nodeKey;
    this.suffix = suffix;
    this.unit = unit;
  }

  String requestKey(Container container, View client) {
    return this == MEMORY ? container.sizeKey(client) : container.coresKey;
  }

  @Nullable Long request(Container container, View client) {
    return this == MEMORY ? container.memoryMb(client) : Values.whole(client, container.coresKey);
  }

  /** Null where the node works it out from its hardware. */
  @Nullable Long offer(View node) {
    return this == MEMORY ? Deployment.nodeMemoryMb(node) : Deployment.nodeCores(node);
  }

  @Nullable Long knownOffer(Context context, View node) {
    return MemoryRules.knows(context, node, nodeKey) ? offer(node) : null;
  }
}
