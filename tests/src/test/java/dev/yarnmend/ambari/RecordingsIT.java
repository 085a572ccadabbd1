package dev.yarnmend.ambari;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.config.Json;
import dev.yarnmend.testing.Outside;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Sends recorded requests to the stand-in. It must answer with the recorded status, the recorded
 * words for an error, and no field that the real server's reply lacks or gives another type.
 */
class RecordingsIT {
  private static final String HOST = "node1.example.com";
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The exchanges of the resources that the helper uses. */
  private static final Pattern REPLAYED =
      Pattern.compile(
          "(auth-(0[1239]|08|1[123])|read-(0[2-8]|11)|write-(0[13-9]|1[04567])|secret-0[123]|group-0[2357]|upgrade-0[149]"
              + "|request-(0[1267]|1[35])|maint-02|stale-02)-.*");

  @TestFactory
  Stream<DynamicTest> standInAnswersAsTheRealServersDid() {
    return Stream.of(Release.values())
        .flatMap(
            release -> {
              Path folder = Outside.shared("ambari/recordings/rest-" + release.number);
              List<String> names =
                  Stream.of(folder.toFile().list())
                      .filter(REPLAYED.asMatchPredicate())
                      .sorted()
                      .toList();
              assertThat(names).hasSizeGreaterThan(35);
              return names.stream()
                  .map(
                      name ->
                          DynamicTest.dynamicTest(
                              release.number + " " + name,
                              () -> replay(release, name, Pack.read(folder.resolve(name)))));
            });
  }

  private static void replay(Release release, String name, JsonNode recording) throws Exception {
    JsonNode request = recording.path("request");
    JsonNode real = recording.path("response");
    try (AmbariServer server = Clusters.empty(release, "c1", Map.of())) {
      prepare(server, name, request, real);

      HttpResponse<byte[]> reply =
          CLIENT.send(build(server, name, request), HttpResponse.BodyHandlers.ofByteArray());

      assertThat(reply.statusCode())
          .as(new String(reply.body(), UTF_8))
          .isEqualTo(real.path("status").asInt());
      assertThat(reply.body().length > 0).as("has a body").isEqualTo(real.hasNonNull("body"));
      if (reply.body().length > 0) {
        JsonNode body = Json.parse(reply.body(), "the reply");
        // Each version has other words for a write to two services.
        if (!name.startsWith("write-10")) {
          assertThat(body.path("message")).isEqualTo(real.path("body").path("message"));
        }
        assertThat(body.path("items").isEmpty())
            .as("has no items")
            .isEqualTo(real.path("body").path("items").isEmpty());
        assertThat(shape(body, "")).isSubsetOf(shape(real.path("body"), ""));
      }
    }
  }

  /** Brings the stand-in into the state that the real server was in. */
  private static void prepare(AmbariServer server, String name, JsonNode request, JsonNode real) {
    server.operations.add(HOST, "RESOURCEMANAGER", "NODEMANAGER", "YARN_CLIENT");
    IntStream.range(0, 5)
        .forEach(version -> server.configs.set("probe-env", "api_password", "example"));
    for (JsonNode item : real.path("body").path("items")) {
      if (item.has("properties")) {
        save(server, item);
      }
    }
    JsonNode written = request.path("body").path("Clusters").path("desired_config").path(0);
    switch (name.replaceFirst("(\\w+-\\d+).*", "$1")) {
      case "write-03", "write-15" -> {
        server.configs.save(
            "yarn-site", written.path("tag").asText(), Map.of("other", "content"), Json.object());
        server.configs.set("yarn-site", "newer", "content");
      }
      case "write-04" -> save(server, written);
      case "write-05" -> save(server, ((ObjectNode) written.deepCopy()).put("tag", "earlier"));
      case "group-02", "group-05", "group-07" ->
          server.configs.addGroup(
              "big-nodes", List.of(HOST), Map.of("yarn-site", Map.of("a", "b")));
      case "upgrade-04", "upgrade-09" -> server.operations.addUpgrade("HOLDING", false);
      case "maint-02" -> server.operations.instance("NODEMANAGER", HOST).maintenance = "ON";
      case "request-02", "request-13" ->
          IntStream.range(0, 100)
              .forEach(id -> server.operations.begin("RESTART", "RESOURCEMANAGER", HOST));
      default -> {}
    }
  }

  private static void save(AmbariServer server, JsonNode config) {
    Map<String, String> properties = new TreeMap<>();
    config
        .path("properties")
        .properties()
        .forEach(key -> properties.put(key.getKey(), key.getValue().asText()));
    server.configs.save(
        config.path("type").asText(),
        config.path("tag").asText(),
        properties,
        config.has("properties_attributes") ? config.get("properties_attributes") : Json.object());
  }

  private static HttpRequest build(AmbariServer server, String name, JsonNode request) {
    String body = request.hasNonNull("body") ? request.get("body").toString() : "";
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(
                URI.create(server.url() + request.path("path").asText().replace("|", "%7C")))
            .method(
                request.path("method").asText(),
                HttpRequest.BodyPublishers.ofString(
                    body.replace("PROBE_AGENT", "NODEMANAGER").replace("\"PROBE\"", "\"YARN\"")));
    for (Map.Entry<String, JsonNode> header : request.path("headers").properties()) {
      String value = header.getValue().asText();
      if (header.getKey().equals("Authorization")) {
        Account account =
            Account.valueOf(value.replaceFirst(".*<(\\w+):.*", "$1").toUpperCase(Locale.ROOT));
        value = name.contains("wrong-password") ? "Basic d3Jvbmc=" : account.header();
      }
      builder.header(header.getKey(), value);
    }
    return builder.build();
  }

  /**
   * The path and type of each value, with the names that differ from cluster to cluster left out.
   */
  private static Set<String> shape(JsonNode node, String path) {
    Set<String> shape = new TreeSet<>();
    if (node.isValueNode()) {
      shape.add(path + (path.endsWith("_note") ? "" : " " + node.getNodeType()));
    }
    node.valueStream()
        .filter(item -> node.isArray())
        .forEach(item -> shape.addAll(shape(item, path + "[]")));
    node.properties()
        .forEach(
            field ->
                shape.addAll(
                    shape(
                        field.getValue(),
                        path + "/" + (path.endsWith("/desired_configs") ? "*" : field.getKey()))));
    return shape;
  }
}
