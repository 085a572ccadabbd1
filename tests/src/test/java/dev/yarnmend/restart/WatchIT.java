package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The long-running command, as a manager supervises it. */
class WatchIT {
  @TempDir Path dir;

  private Child watch(Object... target) {
    List<Object> command = new ArrayList<>(List.of(Project.LAUNCHER, "watch"));
    command.addAll(List.of(target));
    command.addAll(
        List.of(
            "--watch-interval",
            1,
            "--json-file",
            dir.resolve("status.json"),
            "--state-dir",
            dir.resolve("state")));
    return Child.start(Map.of("YARNMEND_PASSWORD", "hunter2"), command);
  }

  private JsonNode awaitStatus(Child watch, Predicate<JsonNode> wanted) {
    Path file = dir.resolve("status.json");
    List<JsonNode> seen = new ArrayList<>();
    Await.until(
        "watch has reported",
        () -> {
          watch.requireAlive();
          if (Files.exists(file)) {
            seen.add(0, Json.parse(FileSource.require(file), "the status"));
          }
          return !seen.isEmpty() && wanted.test(seen.get(0));
        });
    return seen.get(0);
  }

  private static Result terminate(Child watch) {
    watch.process().destroy();
    return watch.finish();
  }

  @Test
  void followsTheFindingsAndEndsCleanlyOnSigterm() {
    Path conf =
        Folders.write(
            dir.resolve("conf"), Example.of("yarn.nodemanager.env-whitelist", "JAVA_HOME, PATH"));
    try (Child watch = watch(conf, "--rule", "whitelist-entry-padded")) {
      JsonNode first = awaitStatus(watch, status -> true);
      assertThat(first.path("findings").findValuesAsText("rule"))
          .containsExactly("whitelist-entry-padded");
      assertThat(Instant.parse(first.path("time").asText()).getEpochSecond())
          .isEqualTo(first.path("epochSeconds").asLong());

      Folders.replace(conf.resolve("yarn-site.xml"), ", PATH", ",PATH");
      awaitStatus(watch, status -> status.has("findings") && status.path("findings").isEmpty());

      Result result = terminate(watch);
      assertThat(result.status()).isZero();
      assertThat(result.out())
          .containsOnlyOnce("whitelist-entry-padded")
          .contains("found 0 errors");
    }
  }

  @Test
  void outlivesAManagersOutage() throws IOException {
    HttpServer manager = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    manager.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(503, -1);
          exchange.close();
        });
    manager.start();
    try (Child watch =
        watch("--ambari", "http://127.0.0.1:" + manager.getAddress().getPort(), "--user", "ops")) {
      JsonNode first = awaitStatus(watch, status -> true);
      JsonNode later = awaitStatus(watch, status -> !status.get("time").equals(first.get("time")));

      assertThat(later.path("error").asText()).contains("503");
      assertThat(later.has("findings")).isFalse();
      Result result = terminate(watch);
      assertThat(result.status()).isZero();
      assertThat(result.out()).containsOnlyOnce("cannot check").doesNotContain("hunter2");
    } finally {
      manager.stop(0);
    }
  }
}
