package dev.yarnmend.ambari;

import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.harness.HaCluster;
import dev.yarnmend.harness.Machines;
import dev.yarnmend.restart.RolloutContract;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.Map;

/** Rollouts through the pack's action Apply Fixes And Restart, with its hook on every start. */
class AmbariRolloutIT extends RolloutContract {
  private AmbariServer server;
  private Pack pack;

  @Override
  protected AutoCloseable manage(HaCluster machines) {
    Path dir = machines.yarn().dir().resolve("ambari");
    pack = new Pack(Python.THREE, "3.0.0.0", dir).hooked();
    server = Clusters.empty(Release.V3_0, "c1", machines.properties());
    server.configs.set("yarnmend-env", Clusters.serviceSettings(dir));
    server.configs.set(
        "yarnmend-env",
        Map.of("hadoop_version", machines.yarn().release().version(), "rule", "property-differs"));
    server.operations.agents = new RealAgents(server, pack, machines, dir);
    for (Machines.Node node : machines.nodes()) {
      server.operations.add(node.host(), node.role().name());
      server.operations.agents.run(
          "START", server.operations.instance(node.role().name(), node.host()));
    }
    server.operations.add(Clusters.MASTER, "YARN_CLIENT");
    return server;
  }

  @Override
  protected Result fixAndRestart(String assignment) {
    server.configs.set("yarnmend-env", "set", assignment);
    return pack.run(
            "APPLY_FIXES_AND_RESTART",
            AgentCommands.of(server, "YARNMEND", "YARNMEND_MASTER", Clusters.MASTER))
        .result();
  }

  @Override
  protected boolean isConfigured(String key) {
    return server.configs.get("yarn-site").containsKey(key);
  }
}
