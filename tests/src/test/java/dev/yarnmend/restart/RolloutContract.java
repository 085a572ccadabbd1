package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.HaCluster;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Machines.Node;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What a rollout must do under any manager, shown on real daemons. One cluster serves all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("daemons")
public abstract class RolloutContract {
  private static final String HARMLESS = "yarn.log-aggregation.retain-seconds";
  private static final String FATAL = "yarn.nodemanager.resource-calculator.class";

  protected HaCluster cluster;
  private AutoCloseable manager;

  /**
   * Starts a stand-in manager that holds the cluster's properties, with the restart hook on, every
   * node launched and nothing stale.
   */
  protected abstract AutoCloseable manage(HaCluster machines) throws Exception;

  /** Makes this the {@code set} setting, for the hook too, and runs {@code fix --restart}. */
  protected abstract Result fixAndRestart(String assignment) throws Exception;

  /** Whether the manager's configuration sets this key for NodeManagers. */
  protected abstract boolean isConfigured(String key);

  @BeforeAll
  protected final void startCluster(@TempDir Path dir) throws Exception {
    cluster = new HaCluster(HadoopRelease.chosen(), dir);
    manager = manage(cluster);
    cluster.awaitReady();
  }

  @AfterAll
  protected final void stopCluster() throws Exception {
    try (HaCluster daemons = cluster) {
      if (manager != null) {
        manager.close();
      }
    }
  }

  @Test
  @Order(1)
  protected final void applicationSurvivesAndEveryDaemonServesTheNewValue() throws Exception {
    Path release = cluster.yarn().dir().resolve("release");
    Yarn.RunningJob running = cluster.submitUntil(release);
    Await.until(
        "the application runs",
        () -> {
          running.client().requireAlive();
          return cluster.ask("apps", "state").contains("RUNNING");
        });
    Node active = cluster.active().orElseThrow();
    int before = cluster.starts().size();

    Result result = fixAndRestart("yarn-site:" + HARMLESS + "=86401");

    assertThat(result.status()).as(result.toString()).isZero();
    List<Node> restarted = startsSince(before);
    assertThat(restarted)
        .as(result.toString())
        .containsExactlyInAnyOrderElementsOf(cluster.nodes());
    assertThat(restarted.get(1)).isEqualTo(active);
    assertThat(restarted.stream().map(Node::role))
        .containsExactly(
            Role.RESOURCEMANAGER,
            Role.RESOURCEMANAGER,
            Role.HISTORYSERVER,
            Role.NODEMANAGER,
            Role.NODEMANAGER);
    for (Node node : cluster.nodes()) {
      assertThat(cluster.served(node, HARMLESS)).as(node.toString()).isEqualTo("86401");
    }
    // The cluster allows one attempt, so success means that the first container lived throughout.
    Folders.write(release, "");
    Yarn.Job job = running.finish();
    assertThat(job.succeeded()).as(job.log()).isTrue();
  }

  @Test
  @Order(2)
  protected final void changeThatKillsTheCanaryIsUndone() throws Exception {
    int before = cluster.starts().size();

    Result result = fixAndRestart("nodemanager/yarn-site:" + FATAL + "=com.example.SiteCalculator");

    assertThat(result.status()).as(result.toString()).isNotZero();
    List<Node> touched =
        startsSince(before).stream().filter(node -> node.role() == Role.NODEMANAGER).toList();
    assertThat(touched).as(result.toString()).hasSize(2);
    Node canary = touched.get(0);
    assertThat(touched).containsOnly(canary);
    assertThat(result.out()).contains(canary.host(), "undone");
    assertThat(isConfigured(FATAL)).isFalse();
    assertThat(cluster.nodes()).allMatch(cluster::isRunning);
    assertThat(cluster.served(canary, FATAL)).isNull();
    assertThat(cluster.runningNodes()).contains(canary.host());
    assertThat(cluster.log(canary)).contains("Registered with ResourceManager");
  }

  /** The daemons started after this many starts. */
  protected final List<Node> startsSince(int count) {
    return cluster.starts().stream().skip(count).toList();
  }
}
