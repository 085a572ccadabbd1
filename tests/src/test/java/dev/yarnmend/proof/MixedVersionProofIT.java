package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Ports;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Half way through a rolling upgrade: a 2.7.3 DistributedShell against a 2.10.2 cluster with HA on.
 */
class MixedVersionProofIT extends Proof {
  private static final String CLASSPATH = "yarn.application.classpath";
  private static final String PROVIDER = "yarn.client.failover-proxy-provider";
  private static final String HEDGING =
      "org.apache.hadoop.yarn.client.RequestHedgingRMFailoverProxyProvider";
  private static final String NOT_FOUND = "Class " + HEDGING + " not found";

  private final HadoopRelease old = HadoopRelease.of("2.7.3");

  @Override
  HadoopRelease release() {
    return HadoopRelease.of("2.10.2");
  }

  @Test
  void oldApplicationsSurviveTheNewProvider() {
    configureHa();
    Path daemons = yarn.conf("daemons", PROVIDER, HEDGING, "yarn.resourcemanager.ha.id", "rm1");
    yarn.launch(Role.RESOURCEMANAGER, daemons).awaitReady();
    Result activated = yarn.admin(daemons, "-transitionToActive", "--forceactive", "rm1");
    assertThat(activated.status()).as(activated.toString()).isZero();
    yarn.launch(Role.NODEMANAGER, daemons).awaitReady();
    // The last folder has the log4j settings without which the master dies silently.
    String oldJars = String.join(",", old.classpath()) + "," + old.home().resolve("etc");

    Path client = yarn.conf("client", PROVIDER, HEDGING, CLASSPATH, "$HADOOP_CONF_DIR," + oldJars);
    assertThat(distributedShell(client).err())
        .as("the client itself")
        .contains(NOT_FOUND)
        .doesNotContain("Submitted application");
    fix(client, "failover-provider-missing", "--hadoop", "2.7.3", "--role", "client");

    Result scheduled = distributedShell(client);
    assertThat(scheduled.status()).isNotZero();
    assertThat(scheduled.err()).contains("Submitted application");
    assertThat(yarn.containerLogs()).as("the application master").contains(NOT_FOUND);
    fix(
        client,
        "classpath-inherits-conf-dir",
        "--hadoop",
        "2.7.3",
        "--role",
        "client",
        "--on-host",
        "--classpath-conf-dir",
        client + "/");
    Result cured = distributedShell(client);
    assertThat(cured.status()).as(cured.err()).isZero();

    Path starred = yarn.conf("starred", CLASSPATH, client + "/*," + oldJars);
    assertThat(distributedShell(starred, "-timeout", "15000").status())
        .as("without yarn-site.xml the master never registers")
        .isNotZero();
    fix(
        starred,
        "classpath-conf-dir-starred",
        "--hadoop",
        "2.7.3",
        "--role",
        "client",
        "--on-host");
    assertThat(distributedShell(starred).status()).isZero();
  }

  /** The second ResourceManager is configured but never started. */
  private void configureHa() {
    Map<String, String> properties = yarn.properties();
    for (String server : List.of("", "scheduler.", "resource-tracker.", "admin.", "webapp.")) {
      String key = "yarn.resourcemanager." + server + "address";
      properties.put(key + ".rm1", properties.get(key));
      properties.put(key + ".rm2", Ports.freeAddress());
    }
    properties.put("yarn.resourcemanager.ha.enabled", "true");
    properties.put("yarn.resourcemanager.ha.rm-ids", "rm1,rm2");
    properties.put("yarn.resourcemanager.ha.automatic-failover.enabled", "false");
  }

  private Result distributedShell(Path client, String... options) {
    Path jar =
        old.jars().stream()
            .filter(path -> path.toString().contains("distributedshell"))
            .findFirst()
            .orElseThrow();
    List<String> command =
        new ArrayList<>(
            old.command(
                client,
                "org.apache.hadoop.yarn.applications.distributedshell.Client",
                "-jar",
                jar.toString(),
                "-shell_command",
                "true",
                "-master_memory",
                "512",
                "-container_memory",
                "256"));
    // On the local file system it stages its files under the home folder.
    command.add(1, "-Duser.home=" + dir);
    command.addAll(List.of(options));
    return yarn.spawn(client, Map.of(), command).finish();
  }
}
