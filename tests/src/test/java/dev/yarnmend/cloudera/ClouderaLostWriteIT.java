package dev.yarnmend.cloudera;

import dev.yarnmend.fault.LostWriteContract;
import dev.yarnmend.harness.Network;
import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class ClouderaLostWriteIT extends LostWriteContract {
  private ManagerStandIn manager;

  @Override
  protected void start() throws IOException {
    manager = new ManagerStandIn(Estate.of("7.3.2", 4, 2).deployAll());
  }

  @AfterEach
  void stop() {
    // There is none where the test was skipped.
    if (manager != null) {
      manager.close();
    }
  }

  @Override
  protected Network network() {
    return manager.network;
  }

  @Override
  protected List<?> flags() {
    return List.of(
        "--cloudera=" + manager.url(),
        "--user=" + ManagerStandIn.CONFIGURATOR,
        "--password-file=" + Folders.write(dir.resolve("login"), ManagerStandIn.PASSWORD),
        "--state-dir=" + dir.resolve("state"));
  }

  @Override
  protected Object content() {
    return manager.estate.content();
  }
}
