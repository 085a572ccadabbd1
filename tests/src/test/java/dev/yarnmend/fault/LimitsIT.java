package dev.yarnmend.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.config.Limits;
import dev.yarnmend.harness.Child;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input beyond a limit gets a clear finding from the built helper, within a 256 MiB heap. */
class LimitsIT {
  private static final String ROOT = "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'>";
  private static final String END = "</configuration>";

  @TempDir Path conf;

  private void assertRefused(String xml, String cause) {
    Folders.write(conf.resolve("yarn-site.xml"), xml);
    Result result = Child.run(Map.of("YARNMEND_OPTS", "-Xmx256m"), Project.LAUNCHER, "check", conf);
    assertThat(result.err()).isEmpty();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains(cause);
  }

  private static String value(String text) {
    return ROOT + "<property><name>a</name><value>" + text + "</value></property>" + END;
  }

  @Test
  void size() {
    assertRefused(ROOT + " ".repeat(Limits.FILE_BYTES) + END, "larger than the limit of 48 MiB");
    assertRefused(value("x".repeat(20 << 20)), "limit");
    assertRefused(
        ROOT + "<property name='a' value='b'/>".repeat(600_000) + END,
        "more than 500000 properties");
  }

  @Test
  void nesting() {
    assertRefused(ROOT.repeat(10_000) + END.repeat(10_000), "passes a limit");
  }

  @Test
  void entityExpansion() {
    StringBuilder laughs = new StringBuilder("<!DOCTYPE configuration [<!ENTITY e0 'ha'>");
    for (int level = 1; level <= 12; level++) {
      laughs
          .append("<!ENTITY e")
          .append(level)
          .append(" '")
          .append(("&e" + (level - 1) + ";").repeat(10))
          .append("'>");
    }
    assertRefused(laughs + "]>" + value("&e12;"), "limit");
    String large = "<!DOCTYPE configuration [<!ENTITY e '" + "x".repeat(100_000) + "'>]>";
    assertRefused(large + value("&e;".repeat(50_000)), "limit");
    assertRefused(
        large + ROOT + "<property name='a' value='&e;&e;&e;'/>".repeat(20_000) + END, "limit");
  }

  @Test
  void includes() {
    assertRefused(ROOT + "<xi:include href='yarn-site.xml'/>" + END, "leads back to itself");
    for (int level = 0; level < 15; level++) {
      Folders.write(
          conf.resolve(level + ".xml"),
          ROOT
              + ("<xi:include href='" + (level + 1) + ".xml'><xi:fallback/></xi:include>")
                  .repeat(10)
              + END);
    }
    assertRefused(ROOT + "<xi:include href='0.xml'/>" + END, "its includes pass the limit");
    assertRefused(ROOT + "<xi:include href='/dev/zero'/>" + END, "not a regular file");
    StringBuilder many = new StringBuilder(ROOT);
    for (int file = 0; file < 12; file++) {
      Folders.write(
          conf.resolve("large" + file + ".xml"),
          ROOT + ("<!--" + " ".repeat(1 << 20) + "-->").repeat(20) + END);
      many.append("<xi:include href='large").append(file).append(".xml'/>");
    }
    assertRefused(many + END, "with its includes it is larger");
  }

  @Test
  void includesAndEntitiesNeverReachTheNetwork() throws IOException {
    try (ServerSocketChannel server =
        ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
      server.configureBlocking(false);
      String url = "http://127.0.0.1:" + server.socket().getLocalPort() + "/a";
      assertRefused(ROOT + "<xi:include href='" + url + "'/>" + END, "nothing is fetched");
      assertRefused(
          "<!DOCTYPE configuration SYSTEM '" + url + "'>" + ROOT + END, "nothing is fetched");
      assertRefused(
          "<!DOCTYPE configuration [<!ENTITY e SYSTEM '" + url + "'>]>" + value("&e;"),
          "nothing is fetched");
      assertThat(server.accept()).isNull();
    }
  }
}
