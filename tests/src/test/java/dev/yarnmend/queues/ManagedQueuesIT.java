package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.cloudera.Estate;
import dev.yarnmend.cloudera.ManagerStandIn;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queue commands under a manager whose ResourceManager is down. */
class ManagedQueuesIT {
  private static final Map<String, String> TREE =
      Map.of(
          Trees.key("root.queues"), "default,etl",
          Trees.key("root.default.capacity"), "70",
          Trees.key("root.etl.capacity"), "30");

  @TempDir Path dir;

  private static Result run(List<String> flags, String words) {
    return Result.yarnmend(Stream.concat(Stream.of(words.split(" ")), flags.stream()).toArray());
  }

  private static void convertsAndUndoes(List<String> flags) {
    Result convert = run(flags, "queues convert --to absolute --cluster-resource 1000,10");

    assertThat(convert.out())
        .as(convert.toString())
        .contains("live queues, labels and applications are unknown", "Changed 2 values");
    assertThat(run(flags, "queues show").out()).contains("[memory=300,vcores=3]");
    assertThat(run(flags, "undo").status()).isZero();
    assertThat(run(flags, "queues show").out()).contains("percentage").doesNotContain("absolute");
  }

  private List<String> flags(ManagerStandIn manager) {
    String password = Folders.write(dir.resolve("login"), ManagerStandIn.PASSWORD).toString();
    return List.of(
        "--cloudera",
        manager.url(),
        "--user",
        ManagerStandIn.CONFIGURATOR,
        "--password-file",
        password,
        "--state-dir",
        dir.resolve("state").toString());
  }

  @Test
  void ambariTakesTheEditsItself() {
    try (AmbariServer server = Clusters.small(Release.V3_0, "c1", TREE)) {
      convertsAndUndoes(Clusters.flags(server, Account.FIXER, dir));
    }
  }

  @Test
  void clouderaManagerTakesTheEditsItself() throws IOException {
    Estate estate = Estate.of("7.1.9", 2, 1);
    TREE.forEach(estate::set);
    try (ManagerStandIn manager = new ManagerStandIn(estate.deployAll())) {
      convertsAndUndoes(flags(manager));
    }
  }

  @Test
  void queueManagersQueuesAreNotChangedBlind() throws IOException {
    Estate estate = Estate.of("7.1.9", 2, 1);
    TREE.forEach(estate::set);
    estate.yarn().config.put("queuemanager_service", estate.addQueueManager().name);
    try (ManagerStandIn manager = new ManagerStandIn(estate.deployAll())) {
      Map<String, String> before = estate.content();

      Result convert = run(flags(manager), "queues convert --to weight");

      assertThat(convert.status()).as(convert.toString()).isEqualTo(2);
      assertThat(convert.err()).contains("store");
      assertThat(estate.content()).isEqualTo(before);
    }
  }
}
