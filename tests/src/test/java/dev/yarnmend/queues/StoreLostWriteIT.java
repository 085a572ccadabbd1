package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.fault.LostWriteContract;
import dev.yarnmend.harness.Network;
import dev.yarnmend.harness.Network.Mishap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreLostWriteIT extends LostWriteContract {
  private static final String ROOT = QueueTree.PREFIX + "root.";
  private static final String STATE = ROOT + "etl.state";

  private StoreStandIn manager;

  @Override
  protected void start() throws IOException {
    manager = new StoreStandIn();
    manager.store.putAll(Map.of(ROOT + "queues", "default", ROOT + "default.capacity", "1w"));
  }

  @AfterEach
  void stop() {
    manager.close();
  }

  @Override
  protected Network network() {
    return manager.network;
  }

  @Override
  protected List<?> flags() {
    return List.of(
        "--resourcemanager=" + manager.url(),
        "--auto-queue-creation=root=true",
        "--rule=auto-queue-creation-differs",
        "--state-dir=" + dir.resolve("state"));
  }

  @Override
  protected Object content() {
    return new TreeMap<>(manager.store);
  }

  /** Adds the queue etl, and returns the command that takes it away. */
  private Object[] removalOfAQueue() {
    Path export = dir.resolve("queues.json");
    succeed("queues", "export", "--output", export);
    manager.store.putAll(Map.of(ROOT + "queues", "default,etl", ROOT + "etl.capacity", "1w"));
    return new Object[] {"queues", "import", "--from", export};
  }

  @ParameterizedTest
  @ValueSource(strings = {"fix", "undo"})
  void queueLeftStoppedByAKillRunsAgainAfterTheNextRun(String command) {
    killedAt(List.of(Mishap.NONE, Mishap.CUT), removalOfAQueue());
    assertThat(manager.stopped).containsExactly(STATE);
    assertThat(succeed("history").out()).contains(STATE, "the next fix or undo restores it");

    assertThat(succeed(command).out()).contains(STATE + ", which is now restored");

    assertThat(manager.stopped).isEmpty();
    assertThat(manager.store)
        .doesNotContainKey(STATE)
        .containsEntry(ROOT + "queues", "default,etl");
    // Once that is done, a stop is the operator's own.
    manager.store.put(STATE, "STOPPED");
    succeed("fix");
    assertThat(manager.store).containsEntry(STATE, "STOPPED");
  }

  @Test
  void stopThatLandsLateIsTakenBack() throws IOException {
    network().next(Mishap.DELAY);
    assertThat(run(removalOfAQueue()).err()).contains("unknown");
    network().deliver();
    assertThat(manager.stopped).containsExactly(STATE);

    succeed("fix");

    assertThat(manager.stopped).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"REJECT", "DELAY"})
  void queueRunsAgainAtOnceWhenTheChangeDoesNotArrive(Mishap mishap) {
    Object[] removal = removalOfAQueue();
    Object before = content();
    network().next(Mishap.NONE, mishap);

    assertThat(run(removal).status()).isEqualTo(2);

    assertThat(manager.stopped).isEmpty();
    assertThat(content()).isEqualTo(before);
  }
}
