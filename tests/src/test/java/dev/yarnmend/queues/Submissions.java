package dev.yarnmend.queues;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.Web;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Applications that need no container, sent to a test's own ResourceManager. */
record Submissions(String url) {
  /** The users that the tests' ResourceManagers know, with the primary group first. */
  static final Map<String, String> GROUPS =
      new TreeMap<>(
          Map.of("ana", "eng,staff", "bob", "staff,fixed", "john.doe", "eng", "eve", "guests"));

  static final String USERS_KEY = "hadoop.user.group.static.mapping.overrides";

  static String users() {
    return GROUPS.entrySet().stream().map(Object::toString).collect(Collectors.joining(";"));
  }

  Web.Page send(String method, String path, String user, String body) {
    return Web.send(method, url + "/ws/v1/cluster/" + path + "?user.name=" + user, body);
  }

  void awaitActive() {
    Await.until("it is active", () -> send("GET", "info", "admin", "").body().contains("ACTIVE"));
  }

  /** The queue that the ResourceManager chooses, or {@code rejected}. The application stays. */
  String landing(String user, String queue) {
    String id =
        send("POST", "apps/new-application", user, "").json().path("application-id").asText();
    ObjectNode body =
        Json.object()
            .put("application-id", id)
            .put("application-name", "N/A")
            .put("queue", queue)
            .put("unmanaged-AM", true);
    body.putObject("am-container-spec");
    body.putObject("resource").put("memory", 256).put("vCores", 1);
    if (send("POST", "apps", user, body.toString()).status() != 202) {
      return "rejected";
    }
    Await.until(
        "the application has a verdict", () -> field(id, "state").matches("ACCEPTED|FAILED"));
    return field(id, "state").equals("FAILED") ? "rejected" : field(id, "queue");
  }

  private String field(String id, String name) {
    return send("GET", "apps/" + id, "admin", "").json().path("app").path(name).asText();
  }
}
