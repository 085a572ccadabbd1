package dev.yarnmend.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("daemons")
class DemoIT {
  @Test
  void jobFailsThenSucceedsAfterARestartThroughTheHook(@TempDir Path dir) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    boolean repaired = Demo.run(dir, new PrintStream(printed, true, UTF_8));
    assertThat(printed.toString(UTF_8))
        .containsSubsequence(
            "FAILED",
            "MRAppMaster",
            "error[whitelist-entry-padded]",
            "+++ b/yarn-site.xml",
            "yarnmend hook: fixed",
            "SUCCEEDED");
    assertThat(repaired).isTrue();
  }
}
