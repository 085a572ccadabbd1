package dev.yarnmend.target.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.Login;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResourceManagersTest {
  private static final String NODES = "/ws/v1/cluster/nodes";

  private final Http http = Http.forDaemons(Login.ANONYMOUS, Duration.ofMinutes(1));
  private HttpServer server;
  private ResourceManagers pair;
  private volatile String active = "a";
  private volatile String standbyDoes = "redirect";

  @BeforeEach
  void startPair() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
    String base = "http://127.0.0.1:" + server.getAddress().getPort();
    pair = new ResourceManagers(List.of(base + "/a", base + "/b"), http, "yarn");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      boolean isActive = path.startsWith("/" + active + "/");
      String body = "nodes of " + active;
      int status = 200;
      if (!isActive && standbyDoes.equals("hang up")) {
        return;
      } else if (path.endsWith("/info")) {
        body = "{\"clusterInfo\":{\"haState\":\"" + (isActive ? "ACTIVE" : "STANDBY") + "\"}}";
      } else if (!isActive) {
        body = "This is standby RM.";
        status = standbyDoes.equals("redirect") ? 307 : 200;
        exchange.getResponseHeaders().add(status == 307 ? "Location" : "Refresh", "/");
      }
      exchange.sendResponseHeaders(status, body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  @AfterEach
  void stop() {
    http.close();
    server.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"redirect", "ask for a refresh", "hang up"})
  void followsAFailover(String behaviour) {
    standbyDoes = behaviour;
    assertThat(pair.get(NODES).text()).isEqualTo("nodes of a");

    active = "b";

    assertThat(pair.get(NODES).text()).isEqualTo("nodes of b");
  }

  @Test
  void saysWhatEachIsWhenNoneIsActive() {
    active = "neither";

    assertThatThrownBy(() -> pair.get(NODES))
        .hasMessageContainingAll("no ResourceManager is active", "/a is STANDBY", "/b is STANDBY");
  }
}
