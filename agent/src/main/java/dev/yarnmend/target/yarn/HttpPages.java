package dev.yarnmend.target.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.Reply;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The daemons' pages, over HTTP or TLS and with SPNEGO where they ask for it. */
public final class HttpPages implements DaemonPages {
  private static final Map<String, String> JSON =
      Collections.singletonMap("Accept", "application/json");

  /** The account that simple authentication lets read every page, on a stock cluster. */
  private static final String USER = "yarn";

  private final HostViews views;
  private final Http http;
  private final List<String> given;
  private final ResourceManagers resourceManagers;

  /**
   * Asks the daemons at the addresses that the cluster's configuration gives.
   *
   * @param given the operator's URLs of ResourceManagers, for where that is wrong
   */
  public HttpPages(Cluster cluster, List<String> given, Http http) {
    this.views = new HostViews(cluster);
    this.http = http;
    this.given = given.stream().map(Http::baseUrl).collect(Collectors.toList());
    Set<String> urls = new LinkedHashSet<>(this.given);
    urls.addAll(WebAddresses.resourceManagers(cluster));
    this.resourceManagers = new ResourceManagers(new ArrayList<>(urls), http, USER);
  }

  @Override
  public NodeList nodes() {
    List<NodeList.Node> nodes = new ArrayList<>();
    for (JsonNode node :
        json(resourceManagers.get("/ws/v1/cluster/nodes")).path("nodes").path("node")) {
      nodes.add(
          NodeList.Node.of(
              node.path("nodeHostName").asText(),
              node.path("state").asText(),
              node.path("lastHealthUpdate").asLong()));
    }
    return new NodeList(nodes);
  }

  @Override
  public JsonNode scheduler() {
    return json(resourceManagers.get("/ws/v1/cluster/scheduler"))
        .path("scheduler")
        .path("schedulerInfo");
  }

  @Override
  public Vitals vitals(Daemon daemon) {
    if (daemon.role() == Role.NODEMANAGER) {
      JsonNode info = section(get(daemon, "/ws/v1/node/info"), "nodeInfo");
      long started = info.path("nmStartupTime").asLong();
      return Vitals.of(
          started, started > 0 ? started : info.path("lastNodeUpdateTime").asLong(), "");
    }
    JsonNode info =
        daemon.role() == Role.RESOURCEMANAGER
            ? section(get(daemon, "/ws/v1/cluster/info"), "clusterInfo")
            : section(get(daemon, "/ws/v1/history/info"), "historyInfo");

    return Vitals.of(
        daemon.role() == Role.RESOURCEMANAGER ? jvmStart(daemon) : info.path("startedOn").asLong(),
        0,
        info.path("haState").asText());
  }

  /** A ResourceManager's own startedOn is renewed by every failover. */
  private long jvmStart(Daemon daemon) {
    Reply reply = get(daemon, "/jmx?get=java.lang:type=Runtime::StartTime");
    return reply.isSuccess() ? reply.json().path("beans").path(0).path("StartTime").asLong() : 0;
  }

  @Override
  public Optional<Map<String, String>> conf(Daemon daemon) {
    Reply reply = get(daemon, "/conf?format=json");
    if (reply.status() == 401 || reply.status() == 403) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (JsonNode property : section(reply, "properties")) {
      String value = property.path("value").asText();
      boolean opaque =
          value.equals("<redacted>")
              || value.equals("******")
              || property.path("resource").asText().matches("programm?atically");
      values.put(property.path("key").asText(), opaque ? Secrets.MASK : value);
    }
    return Optional.of(values);
  }

  private Reply get(Daemon daemon, String path) {
    String url =
        given.stream()
            .filter(
                candidate ->
                    daemon.role() == Role.RESOURCEMANAGER
                        && daemon.host().equalsIgnoreCase(URI.create(candidate).getHost()))
            .findFirst()
            .orElseGet(() -> WebAddresses.of(views.of(daemon), daemon.host()));
    return http.get(ResourceManagers.as(USER, url + path), JSON);
  }

  private static JsonNode section(Reply reply, String name) {
    JsonNode section = json(reply).path(name);
    if (section.isMissingNode()) {
      throw new Refusal("the reply to " + reply.request() + " has no " + name);
    }
    return section;
  }

  private static JsonNode json(Reply reply) {
    if (!reply.isSuccess()) {
      throw new Refusal(reply.request() + " answered " + reply.status());
    }
    return reply.json();
  }
}
