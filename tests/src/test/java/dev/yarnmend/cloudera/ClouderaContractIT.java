package dev.yarnmend.cloudera;

import dev.yarnmend.connector.cloudera.ClouderaTargets;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.TargetContract;
import dev.yarnmend.target.http.Login;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

class ClouderaContractIT extends TargetContract {
  static final Login LOGIN =
      Login.builder()
          .user(ManagerStandIn.CONFIGURATOR)
          .password(() -> ManagerStandIn.PASSWORD)
          .build();

  private ManagerStandIn manager;

  @Override
  protected void createCluster(Map<String, String> properties) throws IOException {
    stop();
    Estate estate = Estate.of("7.3.2", 4, 2);
    properties.forEach(estate::set);
    manager = new ManagerStandIn(estate.deployAll());
  }

  @AfterEach
  void stop() {
    if (manager != null) {
      manager.close();
    }
  }

  @Override
  protected Target open() {
    return ClouderaTargets.server(manager.url(), null, LOGIN, HINTS);
  }

  @Override
  protected Object content() {
    return manager.estate.content();
  }

  @Override
  protected void editBehindOurBack(String key, String value) {
    manager.estate.set(key, value);
  }

  @Override
  protected void failAt(int step) {
    manager.failAt(step);
  }

  @Override
  protected boolean mend() {
    return manager.mend();
  }
}
