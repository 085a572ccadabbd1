package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Child;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WhitelistProofIT extends Proof {
  private static final String KEY = "yarn.nodemanager.env-whitelist";
  private static final String HOMES =
      "JAVA_HOME,HADOOP_COMMON_HOME,HADOOP_HDFS_HOME,HADOOP_CONF_DIR,HADOOP_YARN_HOME";
  private static final Map<String, String> EXPORTED =
      Map.of("TZ", "Pacific/Auckland", "SITE", "north", "PATH", "/opt/site/bin:/usr/bin:/bin");

  private void startNodeManager(Path conf) {
    yarn.launch(Role.NODEMANAGER, conf, EXPORTED, yarn.command(Role.NODEMANAGER, conf));
    yarn.awaitReady();
  }

  @Test
  void variablesReachContainersOnceTheWhitelistIsRepaired() {
    assumeTrue(yarn.release().atLeast(3), "containers inherit everything on Hadoop 2");
    Path client = yarn.conf("client");
    Path nodeManager = yarn.conf("nodemanager", KEY, HOMES + ", SITE");
    yarn.launch(Role.RESOURCEMANAGER, yarn.conf("resourcemanager"));
    startNodeManager(nodeManager);
    fails(
        client, "Could not find or load main class org.apache.hadoop.mapreduce.v2.app.MRAppMaster");

    fix(nodeManager, "classpath-variable-not-whitelisted", "--role", "nodemanager");
    startNodeManager(nodeManager);
    assertThat(succeeds(client).seen()).doesNotContainKeys("SITE", "TZ");

    fix(nodeManager, "whitelist-entry-padded,whitelist-name-missing", "--role", "nodemanager");
    startNodeManager(nodeManager);
    Map<String, String> seen = succeeds(client).seen();
    assertThat(seen).containsEntry("SITE", "north").containsEntry("TZ", "Pacific/Auckland");
    boolean noted =
        Child.yarnmend(
                "check", nodeManager, "--hadoop", yarn.release().version(), "--format", "json")
            .rules()
            .contains("whitelist-name-not-delivered");
    assertThat(noted)
        .as("the note on PATH, which is %s", seen.get("PATH"))
        .isNotEqualTo(seen.getOrDefault("PATH", "").contains("/opt/site/bin"));
  }
}
