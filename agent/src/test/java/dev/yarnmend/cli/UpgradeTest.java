package dev.yarnmend.cli;

import static dev.yarnmend.testing.Result.yarnmend;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Fixtures;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
  @TempDir Path dir;

  /** The rules that only the upgrade adds to a folder that has no error today. */
  private List<String> added(Example example, String today, String... upgrade) {
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "check", Folders.write(dir, example), "--format", "json", "--distribution", today));
    assertThat(yarnmend(arguments.toArray()).json().findValuesAsText("severity"))
        .doesNotContain("error");
    arguments.add("--upgrade-to");
    arguments.addAll(List.of(upgrade));
    List<String> rules = new ArrayList<>();
    for (JsonNode finding : yarnmend(arguments.toArray()).json().path("findings")) {
      if (finding.path("message").asText().startsWith("with the upgrade to ")) {
        assertThat(finding.at("/fix/safety").asText()).isEqualTo("manual");
        rules.add(finding.path("rule").asText());
      }
    }
    return rules;
  }

  @Test
  void classpathVariableNeedsTheWhitelistInHadoop3() {
    assertThat(
            added(
                Example.of("yarn.application.classpath", "$HADOOP_CONF_DIR,$TEZ_HOME/*"),
                "apache-2.10.2",
                "3.4.3"))
        .containsExactly("classpath-variable-not-whitelisted");
  }

  @Test
  void dormantQueueSettingWakesInTheNewerScheduler() {
    Example queues =
        Example.of("yarn.scheduler.capacity.root.queues", "default")
            .with("yarn.scheduler.capacity.root.default.capacity", "100")
            .with("yarn.scheduler.capacity.mapping-rule-format", "json")
            .with(
                "yarn.scheduler.capacity.mapping-rule-json",
                "{\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\",\"fallbackResult\":\"PlaceDefault\"}]}");

    assertThat(added(queues, "apache-3.3.6", "apache-3.4.3")).contains("placement-rule-malformed");
  }

  @Test
  void newerJavaRefusesOldOptions() {
    Example options = Example.of("mapreduce.map.java.opts", "-XX:MaxPermSize=128m");

    assertThat(added(options, "apache-3.3.6", "3.5.0"))
        .containsExactly("java-option-rejected", "java-too-old");
    assertThat(added(options, "apache-3.3.6", "3.4.3", "--upgrade-java", "17"))
        .containsExactly("java-option-rejected");
    assertThat(added(options, "apache-3.3.6", "3.4.3")).isEmpty();
  }

  @Test
  void cdpDropsTheTimelineServer() {
    assertThat(added(Example.of("yarn.timeline-service.enabled", "true"), "hdp-3.1", "cdp-7.1.9"))
        .contains("cdp-feature-unsupported");
  }

  @Test
  void rollingUpgradeOfHdpHasItsAdviceBesideTodaysFix() {
    Result result =
        yarnmend(
            "check",
            Fixtures.REPORTS.resolve("classpath-follows-nodemanager-conf"),
            "--distribution",
            "hdp-2.4",
            "--upgrade-to",
            "hdp-2.6",
            "--format",
            "json");

    assertThat(result.rules())
        .contains("rolling-upgrade-fails-service-check")
        .containsOnlyOnce("classpath-inherits-conf-dir");
  }

  @ParameterizedTest
  @CsvSource({"hdp, needs a release", "hdp-2.4, is older than", "hpd-3.1, did you mean 'hdp'"})
  void releaseThatCannotBeMeantIsRefused(String release, String reason) {
    Result result =
        yarnmend(
            "check",
            Folders.write(dir, new Example()),
            "--distribution",
            "hdp-2.6",
            "--upgrade-to",
            release);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(reason);
  }
}
