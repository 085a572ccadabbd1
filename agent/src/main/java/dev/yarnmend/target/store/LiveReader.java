package dev.yarnmend.target.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.http.Reply;
import dev.yarnmend.target.yarn.ResourceManagers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks a ResourceManager for its running queues and its partitions. */
public final class LiveReader {
  private static final String CLUSTER = "/ws/v1/cluster/";

  private LiveReader() {}

  public static Live read(ResourceManagers managers) {
    JsonNode root =
        require(managers.get(CLUSTER + "scheduler")).path("scheduler").path("schedulerInfo");
    List<Live.RunningQueue> queues = new ArrayList<>();
    if (root.has("queueName")) {
      collect(root, "", queues);
    }
    Map<String, Resources> sizes = new HashMap<>();
    for (JsonNode partition : items(root.path("capacities").path("queueCapacitiesByPartition"))) {
      sizes.put(
          partition.path("partitionName").asText(), size(partition.path("effectiveMaxResource")));
    }
    Map<String, Resources> partitions = new LinkedHashMap<>();
    partitions.put("", sizes.getOrDefault("", Resources.NONE));
    JsonNode labels = require(managers.get(CLUSTER + "get-node-labels"));
    for (JsonNode label : items(labels.findPath("nodeLabelInfo"))) {
      String name = label.path("name").asText();
      partitions.put(name, sizes.getOrDefault(name, size(label.findPath("resourceAvailable"))));
    }
    // Hadoop 2.7 lists bare names.
    items(labels.path("nodeLabels")).forEach(name -> partitions.put(name.asText(), Resources.NONE));
    if (partitions.size() == 1 && sizes.getOrDefault("", Resources.NONE).isNone()) {
      JsonNode metrics = require(managers.get(CLUSTER + "metrics")).path("clusterMetrics");
      partitions.put(
          "",
          Resources.of(
              metrics.path("totalMB").asLong(), metrics.path("totalVirtualCores").asLong()));
    }
    return Live.of(queues, partitions);
  }

  private static int collect(JsonNode queue, String prefix, List<Live.RunningQueue> queues) {
    String name = queue.path("queueName").asText();
    String path = queue.path("queuePath").asText(prefix + name);
    int position = queues.size();
    queues.add(Live.RunningQueue.of(path, false, false, 0));
    int below = 0;
    for (JsonNode child : items(queue.path("queues").path("queue"))) {
      below += collect(child, path + ".", queues);
    }
    int applications = Math.max(below, queue.path("numApplications").asInt());
    boolean dynamic =
        queue.path("creationMethod").asText().startsWith("dynamic")
            || queue.path("isAutoCreatedLeafQueue").asBoolean();
    queues.set(
        position,
        Live.RunningQueue.of(path, queue.has("numActiveApplications"), dynamic, applications));
    return applications;
  }

  private static Resources size(JsonNode resource) {
    return Resources.of(resource.path("memory").asLong(), resource.path("vCores").asLong());
  }

  /** Hadoop's JSON gives a list of one as the bare item, and an empty list as nothing. */
  static Iterable<JsonNode> items(JsonNode list) {
    return list.isArray() || list.isMissingNode() || list.isNull()
        ? list
        : Collections.singleton(list);
  }

  static JsonNode require(Reply reply) {
    if (!reply.isSuccess()) {
      throw new Refusal(reply.request() + " answered " + reply.status());
    }
    return reply.json();
  }
}
