package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The catalogue's rules through a stand-in Cloudera Manager, whose parameters and generated keys
 * differ from files.
 */
class KnownIssuesIT {
  @TempDir Path dir;

  private Result run(ManagerStandIn manager, Object... words) {
    List<Object> arguments = new ArrayList<>(List.of(words));
    arguments.addAll(
        List.of(
            "--cloudera",
            manager.url(),
            "--user",
            ManagerStandIn.CONFIGURATOR,
            "--state-dir",
            dir,
            "--format",
            "json"));
    arguments.addAll(
        List.of("--password-file", Folders.write(dir.resolve("login"), ManagerStandIn.PASSWORD)));
    return Result.yarnmend(arguments.toArray());
  }

  @Test
  void logsFileSystemReachesTheClientsValve() throws IOException {
    String rule = "log-file-system-without-token";
    Estate estate = Estate.of("7.2.9", 2, 1);
    estate.set("yarn.nodemanager.remote-app-log-dir", "s3a://logs/yarn");

    try (ManagerStandIn manager = new ManagerStandIn(estate.deployAll())) {
      Result fix = run(manager, "fix", "--rule", rule, "--unsafe");

      assertThat(estate.group("GATEWAY").config.get("mapreduce_client_config_safety_valve"))
          .as(fix.toString())
          .contains("mapreduce.job.hdfs-servers", "${fs.defaultFS},s3a://logs/");
      assertThat(run(manager, "check").rules()).doesNotContain(rule);
    }
  }

  @Test
  void upgradeFromCdhLosesTheFairScheduler() throws IOException {
    try (ManagerStandIn manager = new ManagerStandIn(Estate.of("5.13.0", 2, 1).deployAll())) {
      assertThat(run(manager, "check").rules()).doesNotContain("cdp-feature-unsupported");
      assertThat(
              run(manager, "check", "--upgrade-to", "cdp-7.1.9").json().findValuesAsText("message"))
          .anyMatch(
              message ->
                  message.startsWith(
                      "with the upgrade to cdp-7.1.9, CDP does not support the Fair Scheduler"));
    }
  }

  @Test
  void sizesAreJudgedAcrossRoleGroups() throws IOException {
    Estate estate = Estate.of("7.3.2", 2, 1);
    estate.set("yarn.scheduler.maximum-allocation-mb", "4096");
    estate.set("mapreduce.map.memory.mb", "6144");

    try (ManagerStandIn manager = new ManagerStandIn(estate.deployAll())) {
      assertThat(run(manager, "check").rules()).contains("container-above-maximum");
    }
  }
}
