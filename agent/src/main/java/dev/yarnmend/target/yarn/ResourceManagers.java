package dev.yarnmend.target.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.NoReply;
import dev.yarnmend.target.http.Reply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The REST API of whichever ResourceManager is active. It follows a failover. */
public final class ResourceManagers {
  private static final String JSON_TYPE = "application/json";
  private static final Map<String, String> JSON = Collections.singletonMap("Accept", JSON_TYPE);

  private final List<String> urls;
  private final Http http;
  private final @Nullable String user;
  private @Nullable String active;

  /** Under simple authentication, requests are made as {@code user}. */
  public ResourceManagers(List<String> urls, Http http, @Nullable String user) {
    this.urls = urls;
    this.http = http;
    this.user = user;
  }

  /**
   * The {@code clusterInfo} of one of them, with its {@code haState}, {@code startedOn} and
   * version.
   */
  public JsonNode info(String url) {
    return http.send("GET", as(user, url + "/ws/v1/cluster/info"), JSON, null)
        .requireSuccess()
        .json()
        .path("clusterInfo");
  }

  /** The URL of the active one. */
  public String active() {
    List<String> causes = new ArrayList<>();
    for (int i = 0; active == null && i < urls.size(); i++) {
      try {
        String state = info(urls.get(i)).path("haState").asText("not a ResourceManager");
        causes.add(urls.get(i) + " is " + state);
        active = state.equals("ACTIVE") ? urls.get(i) : null;
      } catch (Refusal e) {
        causes.add(e.reason());
      }
    }
    if (active == null) {
      throw Refusal.unavailable("no ResourceManager is active: " + String.join("; ", causes));
    }
    return active;
  }

  /** Reads a path such as {@code /ws/v1/cluster/nodes} as JSON. */
  public Reply get(String path) {
    try {
      Reply reply = send("GET", path, null, null);
      if (!isFromStandby(reply)) {
        return reply;
      }
    } catch (NoReply e) {
      active = null;
    }
    return send("GET", path, null, null);
  }

  /** One request to the active one, as {@link Http#send} makes it. */
  public Reply send(
      String method, String path, @Nullable String contentType, @Nullable String body) {
    return toActive(path, url -> http.send(method, url, headers(contentType), body));
  }

  /** Posts JSON that changes nothing, as {@link Http#query} does. */
  public Reply query(String path, String json) {
    return toActive(path, url -> http.query(url, headers(JSON_TYPE), json));
  }

  /** Puts JSON, as {@link Http#store} does; {@code require} refuses the reply of a failure. */
  public void store(String path, String json, UnaryOperator<Reply> require) {
    toActive(path, url -> http.store("PUT", url, headers(JSON_TYPE), json, require));
  }

  private Reply toActive(String path, Function<String, Reply> request) {
    String url = active();
    active = null;
    Reply reply = request.apply(as(user, url + path));
    active = isFromStandby(reply) ? null : url;
    return reply;
  }

  private static Map<String, String> headers(@Nullable String contentType) {
    Map<String, String> headers = new HashMap<>(JSON);
    // For clusters with Hadoop's cross-site request filter.
    headers.put("X-XSRF-Header", "yarnmend");
    if (contentType != null) {
      headers.put("Content-Type", contentType);
    }
    return headers;
  }

  /** A standby redirects, or where it knows of no active one asks the browser to try again. */
  private static boolean isFromStandby(Reply reply) {
    return reply.status() == 307 || !reply.header("Refresh").isEmpty();
  }

  /** Adds simple authentication's user to a daemon's URL; Kerberos ignores it. */
  public static String as(@Nullable String user, String url) {
    return user == null
        ? url
        : url + (url.contains("?") ? "&" : "?") + "user.name=" + Http.encode(user);
  }
}
