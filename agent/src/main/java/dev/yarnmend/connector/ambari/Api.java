package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.Login;
import dev.yarnmend.target.http.LoginExpired;
import dev.yarnmend.target.http.Reply;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Requests to one cluster of an Ambari server, with its errors put in the operator's terms. */
final class Api implements AutoCloseable {
  /** No Content-Type: Ambari 2.6 fails on application/json. */
  private static final Map<String, String> HEADERS =
      Collections.singletonMap("X-Requested-By", "yarnmend");

  private final String server;
  private final Login login;
  private final Http http;
  private @Nullable String cluster;

  Api(String url, @Nullable String cluster, Login login) {
    this.server = Http.baseUrl(url).replaceFirst("/api(/v1(/.*)?)?$", "");
    this.cluster = cluster;
    this.login = login;
    this.http = Http.forManager(login, login.deadline());
  }

  String server() {
    return server;
  }

  /** Null under Kerberos. */
  @Nullable String user() {
    return login.user();
  }

  /** The cluster that the operator named, or else the server's only one. */
  String cluster() {
    if (cluster == null) {
      List<String> names = clusterNames();
      if (names.size() != 1) {
        throw new Refusal(
            names.isEmpty()
                ? server + " shows no cluster to " + account()
                : server + " has the clusters " + Lists.prose(names) + "; name one with --cluster");
      }
      cluster = names.get(0);
    }
    return cluster;
  }

  private List<String> clusterNames() {
    Reply reply = http.get(url("/clusters"), HEADERS);
    JsonNode list = reply.status() == 404 ? Json.object() : body(reply);
    if (!list.has("items")) {
      throw notAmbari(reply);
    }
    return list.findValuesAsText("cluster_name");
  }

  /** The cluster's path, to which others are appended. */
  String clusterPath() {
    return "/clusters/" + Http.encode(cluster());
  }

  /** Reads a path below the cluster's. */
  JsonNode get(String path) {
    Reply reply = http.get(url(clusterPath() + path), HEADERS);
    // For a cluster that does not exist, an administrator gets 404 and everyone else 403.
    if (isAbsentOrForbidden(reply)) {
      List<String> names = clusterNames();
      if (!names.contains(cluster())) {
        throw new Refusal(
            server
                + " has no cluster named '"
                + cluster()
                + "'"
                + (names.isEmpty() ? "" : "; it has " + Lists.prose(names)));
      }
    }
    return body(reply);
  }

  /** Reads a path below the API's root; empty if it is absent or closed to the account. */
  Optional<JsonNode> find(String path) {
    Reply reply = http.get(url(path), HEADERS);
    return isAbsentOrForbidden(reply) ? Optional.empty() : Optional.of(body(reply));
  }

  /** Sends a command below the cluster's path, once. The reply may be an empty object. */
  JsonNode send(String method, String path, JsonNode content) {
    return bodyIfAny(http.write(method, url(clusterPath() + path), HEADERS, Json.write(content)));
  }

  /** Writes configuration below the cluster's path, as {@link Http#store} does. */
  JsonNode store(String path, JsonNode content) {
    return http.store(
        "PUT", url(clusterPath() + path), HEADERS, Json.write(content), this::bodyIfAny);
  }

  private String url(String path) {
    return server + "/api/v1" + path;
  }

  private static boolean isAbsentOrForbidden(Reply reply) {
    return reply.status() == 404 || (reply.status() == 403 && !isLoginFailure(reply));
  }

  private JsonNode bodyIfAny(Reply reply) {
    return reply.isSuccess() && reply.text().trim().isEmpty() ? Json.object() : body(reply);
  }

  private JsonNode body(Reply reply) {
    if (!reply.isSuccess()) {
      throw failure(reply);
    }
    if (!reply.text().trim().startsWith("{")) {
      throw notAmbari(reply);
    }
    return reply.json();
  }

  private Refusal failure(Reply reply) {
    // A single sign-on gateway redirects to its login page.
    if (reply.followsLogin() && (isLoginFailure(reply) || reply.status() / 100 == 3)) {
      return new LoginExpired(reply);
    }
    String message = message(reply);
    String words = message.isEmpty() ? "" : ": " + message;
    if (isLoginFailure(reply)) {
      return Refusal.denied(
          login.user() == null
              ? "Ambari at "
                  + server
                  + " needs a login; give --user, or a Kerberos ticket that it accepts"
              : "Ambari at "
                  + server
                  + " does not accept the user name "
                  + login.user()
                  + " with this password"
                  + words);
    }
    if (reply.status() == 403) {
      return Refusal.denied(
          account()
              + " lacks the right for "
              + reply.request()
              + "; reading needs the role Cluster User, and fixing"
              + " Service Administrator");
    }
    if (reply.status() / 100 == 3) {
      return new Refusal(
          server
              + " redirects to "
              + reply.header("Location").replaceFirst("\\?.*", "")
              + "; give the URL of Ambari's own API, since a login follows no redirect");
    }
    return reply.refusal("Ambari answered " + reply.request() + " with " + reply.status() + words);
  }

  /** Ambari answers 403 to a wrong password and to a missing right; only the message differs. */
  private static boolean isLoginFailure(Reply reply) {
    return reply.status() == 401
        || (reply.status() == 403
            && message(reply)
                .matches(
                    "(?is).*(sign in|authentication (token|is required)|bad"
                        + " credentials|locked|disabled|expired).*"));
  }

  /** Ambari's message, without exception names or a quoted request, which may hold secrets. */
  private static String message(Reply reply) {
    String text =
        reply
            .message()
            .replaceFirst("^([\\w.]+Exception: )+", "")
            .replaceFirst("(?s)\\s*\\{.*", "");
    return Secrets.mask(StringUtils.left(text, 500));
  }

  private Refusal notAmbari(Reply reply) {
    return new Refusal(
        server
            + " is not an Ambari server: "
            + reply.request()
            + " gave "
            + (reply.isSuccess() ? "something other than Ambari's JSON" : reply.status())
            + "; Ambari's port is usually 8080, or 8443 with TLS");
  }

  private String account() {
    return login.user() == null ? "this account" : "the account " + login.user();
  }

  @Override
  public void close() {
    http.close();
  }
}
