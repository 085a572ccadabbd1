package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.Live;
import dev.yarnmend.report.RolloutReport.Ending;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.testing.Folders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreconditionsTest extends RolloutCase {
  private void assertRefused(String... words) {
    assertEnds(restart(), Ending.REFUSED, words);
    assertEnds(rollout().preview(Mandate.ofOperator(false), null), Ending.REFUSED, words);
    assertThat(manager.commands).isEmpty();
  }

  private void assertNeeds(Setting consent, String cause) {
    assertRefused(cause, consent.toString());
    set(consent, "true");
    assertEnds(restart(), Ending.DONE);
  }

  @Test
  void findingThatStopsADaemonIsRefusedWhateverRulesAreSelected() {
    smallCluster();
    fix(CHANGE);
    Folders.write(conf.resolve("core-site.xml"), "<configuration>");
    set(Setting.RULE, "property-differs");

    assertRefused("would stop a daemon", "xml-malformed");
  }

  @Test
  void upgradeIsRefused() {
    smallCluster();
    fix(CHANGE);
    manager.upgrade = "an upgrade is paused";

    assertRefused("an upgrade is paused");
  }

  @ParameterizedTest
  @CsvSource({
    "yarn.nodemanager.recovery.enabled,false",
    "yarn.nodemanager.recovery.supervised,false",
    "yarn.resourcemanager.recovery.enabled,false",
    "yarn.resourcemanager.work-preserving-recovery.enabled,false",
    "yarn.resourcemanager.store.class,org.apache.hadoop.yarn.server.resourcemanager.recovery.MemoryRMStateStore"
  })
  void lossOfWorkNeedsConsent(String key, String value) {
    properties.put(key, value);
    smallCluster();
    fix(CHANGE);

    assertNeeds(Setting.ALLOW_WORK_LOSS, key);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void recoveryMustBeOnBeforeAndAfter(boolean before) {
    properties.put("yarn.nodemanager.recovery.enabled", String.valueOf(before));
    smallCluster();
    fix("yarn-site:yarn.nodemanager.recovery.enabled=" + !before);

    assertNeeds(Setting.ALLOW_WORK_LOSS, "recovery.enabled is off");
  }

  @Test
  void refreshNeedsNoRecovery() {
    properties.put("yarn.resourcemanager.recovery.enabled", "false");
    smallCluster();
    fix("capacity-scheduler:" + QUEUE_KEY + "=3");

    assertEnds(restart(), Ending.DONE);
  }

  @Test
  void applicationsInAQueueThatWouldVanishNeedConsent() {
    smallCluster();
    fix(CHANGE);
    manager.live = busy("root.alice");

    assertNeeds(Setting.ALLOW_WORK_LOSS, "root.alice");
  }

  @Test
  void applicationsInAQueueThatComesBackDoNot() {
    properties.put("yarn.scheduler.capacity.root.default.capacity", "1w");
    properties.put("yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled", "true");
    smallCluster();
    fix(CHANGE);
    manager.live = busy("root.users.alice");

    assertEnds(restart(), Ending.DONE);
  }

  private static Live busy(String queue) {
    return Live.of(List.of(Live.RunningQueue.of(queue, true, true, 1)), Map.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"before", "between", "after"})
  void anotherPersonsEditNeedsConsent(String when) {
    smallCluster();
    for (String moment : List.of("before", CHANGE, "between", "yarn-site:a.b=c", "after")) {
      if (moment.equals(when)) {
        editByHand("yarn.acl.enable", "true");
      } else if (moment.contains("=")) {
        fix(moment);
      }
    }

    assertNeeds(Setting.ALLOW_FOREIGN_EDITS, "does not account for");
  }

  @Test
  void twoFixesOfOursNeedNoConsentAndAreUndoneTogether() {
    smallCluster();
    fix(CHANGE);
    fix("yarn-site:a.b=c");
    yarn.dies = changedOn("rm2");

    assertEnds(restart(), Ending.UNDONE, "undone: run 2", "undone: run 1");
    assertThat(manager.desired()).isEqualTo(properties);
  }

  @Test
  void fixThatWasKilledAfterItsWriteNeedsConsentAndCanStillBeUndone() {
    smallCluster();
    manager.checkpoint =
        name -> {
          if (name.equals("written")) {
            throw new IllegalStateException("killed");
          }
        };
    assertThatThrownBy(() -> fix(CHANGE)).hasMessage("killed");
    manager.checkpoint = name -> {};
    assertRefused("allow-foreign-edits");

    set(Setting.ALLOW_FOREIGN_EDITS, "true");
    yarn.dies = changedOn("rm2");
    assertEnds(restart(), Ending.UNDONE);
  }

  @Test
  void stalenessWithoutAnEditNeedsConsent() {
    smallCluster();
    manager.alwaysStale = instance -> instance.host.equals("node3");

    assertNeeds(Setting.ALLOW_FOREIGN_EDITS, "does not account for");
  }

  @Test
  void lastResourceManagerOfAPairIsNeverRestarted() {
    smallCluster();
    fix(CHANGE);
    yarn.stop(yarn.on("rm2"));
    set(Setting.ALLOW_WORK_LOSS, "true");

    assertRefused("rm2 is not up");
  }

  @Test
  void onlyResourceManagerIsRestartedWithRecovery() {
    cluster(SimulatedManager.Style.FLAGS, 1, 2, 1);
    fix(CHANGE);

    assertEnds(restart(), Ending.DONE, "rm1 (active)");
  }

  @Test
  void manualFailoverIsRefused() {
    properties.put("yarn.resourcemanager.ha.automatic-failover.enabled", "false");
    smallCluster();
    fix(CHANGE);

    assertRefused("automatic failover is off");
  }

  @Test
  void daemonThatCannotBeSeenIsRefusedBeforeTheFirstStep() {
    smallCluster();
    fix(CHANGE);
    yarn.on("node1").answers = false;

    assertRefused("node1 cannot be seen from here");
  }
}
