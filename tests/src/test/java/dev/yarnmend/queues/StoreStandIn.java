package dev.yarnmend.queues;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A ResourceManager with a mutable store and no scheduler, answering as Hadoop 3.4.2 was recorded
 * to. It exists for the failures that a real one cannot be made to have on cue.
 */
final class StoreStandIn implements AutoCloseable {
  final Map<String, String> store = new ConcurrentSkipListMap<>();
  final Network network = new Network();

  /** The state keys of the stopped queues. Only RUNNING starts one, and not the key's removal. */
  final Set<String> stopped = ConcurrentHashMap.newKeySet();

  final AtomicInteger requests = new AtomicInteger();

  /** Requests from this one on are answered with 500. */
  volatile int failingFrom = Integer.MAX_VALUE;

  /** As a real one does with a body in the wrong shape. */
  volatile boolean ignoresWrites;

  private final HttpServer server;

  StoreStandIn() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    boolean failing = requests.incrementAndGet() >= failingFrom;
    String method = exchange.getRequestMethod();
    String path = exchange.getRequestURI().getPath();
    exchange.getResponseHeaders().add("Connection", "close");
    try (exchange) {
      network.carry(
          exchange,
          method.equals("PUT"),
          () ->
              new Network.Answer(
                  failing ? 500 : 200,
                  (failing ? "{}" : serve(method, path, body)).getBytes(UTF_8)));
    }
  }

  private String serve(String method, String path, byte[] body) {
    if (method.equals("PUT")) {
      for (JsonNode entry : Json.parse(body, "the request").at("/global-updates/entry")) {
        store.compute(
            entry.path("key").asText(),
            (key, old) -> ignoresWrites ? old : Json.optional(entry, "value"));
      }
      store.forEach(
          (key, value) -> {
            if (value.equals("STOPPED")) {
              stopped.add(key);
            } else if (value.equals("RUNNING")) {
              stopped.remove(key);
            }
          });
      return "Configuration change successfully applied.";
    }
    ObjectNode content = Json.object();
    ArrayNode properties = content.putArray("property");
    store.forEach((name, value) -> properties.addObject().put("name", name).put("value", value));
    return switch (path.substring(path.lastIndexOf('/') + 1)) {
      case "info" -> "{\"clusterInfo\":{\"haState\":\"ACTIVE\",\"hadoopVersion\":\"3.4.2\"}}";
      case "conf" ->
          "{\"properties\":[{\"key\":\"%s\",\"value\":\"zk\",\"resource\":\"yarn-site.xml\"}]}"
              .formatted(SchedulerStore.KEY);
      case "scheduler-conf", "validate" -> content.toString();
      default -> "{}";
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
