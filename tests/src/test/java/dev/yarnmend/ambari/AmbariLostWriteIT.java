package dev.yarnmend.ambari;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.fault.LostWriteContract;
import dev.yarnmend.harness.Network;
import dev.yarnmend.harness.Network.Mishap;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AmbariLostWriteIT extends LostWriteContract {
  private AmbariServer server;

  @Override
  protected void start() {
    server = Clusters.small(Release.V2_7, "c1", AgainstStandIn.PADDED);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  protected Network network() {
    return server.network;
  }

  @Override
  protected List<?> flags() {
    return Clusters.flags(server, Account.FIXER, dir);
  }

  @Override
  protected Object content() {
    return server.configs.content();
  }

  @Override
  protected int holdWrites() {
    return 1;
  }

  @Test
  void undoWhoseHoldIsUnansweredStaysOpenAndCanBeRepeated() {
    Object before = content();
    succeed("fix");
    network().next(Mishap.DROP);
    assertThat(run("undo").err()).contains("unknown");
    assertThat(history()).containsExactly("applied", "unknown?");
    succeed("undo");
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void historyShowsTheJournalWhileTheServerIsAway() {
    network().next(Mishap.CUT);
    run("fix");
    assertThat(succeed("history", "--cluster=c1").out())
        .contains("unknown (open)", "cannot be read back");
  }

  @Test
  void secondServiceThatLandsAfterTheFirstWasUndoneIsUndoneToo() throws IOException {
    Object before = content();
    network().next(Mishap.NONE, Mishap.DELAY);
    assertThat(run("fix", "--job-acls=on").err()).contains("unknown");
    assertThat(history()).containsExactly("partial?");
    succeed("undo");
    assertThat(content()).isEqualTo(before);

    network().deliver();

    assertThat(succeed("history").out()).contains("run 1 was stored after its undo");
    succeed("undo");
    assertThat(content()).isEqualTo(before);
  }
}
