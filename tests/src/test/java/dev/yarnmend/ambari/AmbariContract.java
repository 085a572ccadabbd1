package dev.yarnmend.ambari;

import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.ConfigStore;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.TargetContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** The target contract on a cluster with a config group, a password and a final property. */
abstract class AmbariContract extends TargetContract {
  private final Release release;
  private final AmbariServer.Fault fault;
  private AmbariServer server;
  private int failing;

  AmbariContract(Release release, AmbariServer.Fault fault) {
    this.release = release;
    this.fault = fault;
  }

  @Override
  protected void createCluster(Map<String, String> properties) {
    stopServer();
    server = Clusters.small(release, "c1", properties);
    server.configs.set("yarn-site", "yarn.example.trust" + ConfigStore.DECLARED_PASSWORD, "s3cret");
    server.configs.makeFinal("yarn-site", BYSTANDER);
    server.configs.addGroup(
        "big",
        List.of(Clusters.BIG_WORKER),
        Map.of("yarn-site", Map.of(WHITELIST, properties.get(WHITELIST))));
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  protected Target open() {
    return Clusters.open(server, Account.FIXER, HINTS);
  }

  @Override
  protected Object content() {
    return server.configs.content();
  }

  @Override
  protected void editBehindOurBack(String key, String value) {
    server.configs.set(ConfigFile.homeOf(key).stem(), key, value);
  }

  /** With an error the server stays down from that request on. A lost reply happens once. */
  @Override
  protected void failAt(int step) {
    failing = server.log.size() + step;
    server.faults =
        request ->
            (fault == AmbariServer.Fault.ERROR
                    ? server.log.size() >= failing
                    : server.log.size() == failing)
                ? fault
                : AmbariServer.Fault.NONE;
  }

  @Override
  protected boolean mend() {
    server.faults = request -> AmbariServer.Fault.NONE;
    return server.log.size() >= failing;
  }
}
