package dev.yarnmend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.yarnmend.testing.Commands;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class VerboseTest extends CommandCase {
  @Test
  void everyCommandTakesIt() {
    assertThat(Commands.all().values())
        .isNotEmpty()
        .allMatch(command -> command.optionsMap().containsKey("--verbose"));
  }

  @Test
  void namesFilesAndSkippedRulesAndLeavesTheReportAlone() {
    Result quiet = run("check", "--rule", "disk-above-threshold");
    Result verbose = run("check", "--rule", "disk-above-threshold", "--verbose");
    assertThat(quiet.err()).isEmpty();
    assertThat(verbose.out()).isEqualTo(quiet.out());
    assertThat(verbose.err())
        .contains(
            "verbose: read: " + yarnSite,
            "verbose: rule: disk-above-threshold is not checked, since it needs --on-host");
    assertThat(run("hook", "--verbose").err()).contains("verbose: wrote: " + yarnSite);
    assertThat(run("undo", "--run", 9, "--verbose").err())
        .contains("verbose: refused: invalid-input");
  }

  @Test
  void namesRequestsWithoutTheirLoginOrBody() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(403, 0);
          exchange.getResponseBody().write("a body".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort();
      String err =
          Result.yarnmend(
                  "check",
                  "--ambari",
                  url,
                  "--user",
                  "ana",
                  "--password-file",
                  Folders.write(dir.resolve("word"), "canary"),
                  "--verbose")
              .err();
      assertThat(err)
          .containsPattern("verbose: request: GET " + url + "/api/v1/clusters 403 in \\d+ ms")
          .contains("verbose: refused: denied")
          .doesNotContain("canary", "Basic", "a body");
    } finally {
      server.stop(0);
    }
  }
}
