package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.RolloutReport.Ending;
import dev.yarnmend.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What watch may do on each of its rounds. */
class RolloutPolicyTest extends RolloutCase {
  private boolean stopping;

  @BeforeEach
  void startCluster() {
    smallCluster();
    set(Setting.AUTO_RESTART, "ours");
  }

  private RolloutReport round() {
    return rollout().run(Mandate.ofWatch(settings, () -> stopping));
  }

  @Test
  void offOnlyTells() {
    set(Setting.AUTO_RESTART, "off");
    assertEnds(round(), Ending.NOTHING);
    fix(CHANGE);

    assertEnds(round(), Ending.WAITING, "auto-restart is off");
    assertThat(manager.commands).isEmpty();
  }

  @Test
  void offNotesAFixThatWentLiveByHandSoThatItIsNeverRolledBack() {
    set(Setting.AUTO_RESTART, "off");
    fix(CHANGE);
    manager.submit(Needs.RESTART, manager.daemons(), "by hand");
    yarn.sleep(Duration.ofMinutes(5));
    assertEnds(round(), Ending.NOTHING);

    manager.alwaysStale = instance -> instance.host.equals("node1");
    yarn.dies = manager.alwaysStale;
    set(Setting.ALLOW_FOREIGN_EDITS, "true");
    assertEnds(restart(), Ending.HALTED, "nothing was undone");
    assertThat(manager.desired()).containsKey(KEY);
  }

  @Test
  void oursLeavesOtherEditsAndAllTakesThemWithConsent() {
    editByHand(KEY, "7");
    assertEnds(round(), Ending.WAITING, "not for a fix of ours");
    set(Setting.AUTO_RESTART, "all");
    assertEnds(round(), Ending.REFUSED, "allow-foreign-edits");
    assertThat(manager.commands).isEmpty();

    set(Setting.ALLOW_FOREIGN_EDITS, "true");
    assertEnds(round(), Ending.DONE);
  }

  @Test
  void windowThatClosesMidWayPausesUntilItOpensAgain() {
    fix(CHANGE);
    DateTimeFormatter time = DateTimeFormatter.ofPattern("HH:mm").withZone(ZoneOffset.UTC);
    Instant opens = yarn.now().plus(Duration.ofHours(1));
    set(
        Setting.RESTART_WINDOW,
        time.format(opens) + "-" + time.format(opens.plusSeconds(120)) + " UTC");
    assertEnds(round(), Ending.WAITING, "is closed");
    assertThat(manager.commands).isEmpty();

    yarn.sleep(Duration.ofHours(1));
    assertEnds(round(), Ending.WAITING, "is closed");
    assertThat(manager.commands).hasSizeBetween(1, 6);

    for (int day = 1; day < 8; day++) {
      yarn.sleep(Duration.between(yarn.now(), opens.plus(Duration.ofDays(day))));
      round();
    }
    assertThat(manager.commands).hasSize(7).doesNotHaveDuplicates();
  }

  @Test
  void stalenessThatReturnsCausesNoLoop() {
    set(Setting.AUTO_RESTART, "all");
    set(Setting.ALLOW_FOREIGN_EDITS, "true");
    manager.alwaysStale = instance -> instance.host.equals("rm2");

    assertEnds(round(), Ending.DONE);
    assertEnds(round(), Ending.NOTHING, "stale again");
    assertThat(manager.commands).containsExactly("restart rm2");
  }

  @Test
  void configurationThatKeepsChangingGetsThreeRolloutsADay() {
    set(Setting.AUTO_RESTART, "all");
    set(Setting.ALLOW_FOREIGN_EDITS, "true");
    editByHand(KEY, "0");
    manager.onCommand = command -> editByHand(KEY, String.valueOf(manager.commands.size()));

    for (int i = 0; i < 5; i++) {
      round();
    }
    assertEnds(round(), Ending.REFUSED, "3 rollouts in 24 hours");
    assertThat(manager.commands).hasSize(3);

    manager.onCommand = command -> {};
    yarn.sleep(Duration.ofDays(1));
    assertEnds(round(), Ending.DONE);
  }

  @Test
  void outageOnlyDelays() {
    fix(CHANGE);
    manager.onCommand =
        command ->
            manager.outageUntil =
                command.equals("restart node1") ? yarn.now().plusSeconds(7200) : Instant.MIN;

    assertEnds(round(), Ending.STOPPED, "no reply from the manager");
    yarn.sleep(Duration.ofHours(2));
    assertEnds(round(), Ending.DONE);
    assertThat(manager.commands).hasSize(7).doesNotHaveDuplicates();
  }

  @Test
  void requestToStopLetsTheStepEnd() {
    fix(CHANGE);
    manager.onCommand = command -> stopping = true;

    assertEnds(round(), Ending.WAITING, "asked to stop");
    assertThat(manager.commands).containsExactly("restart rm2");
    assertThat(yarn.on("rm2").joined).isTrue();
  }

  @Test
  void failureIsReportedOnEveryRoundAndNotRetried() {
    fix(CHANGE);
    yarn.dies = changedOn("node.*");

    assertEnds(round(), Ending.UNDONE);
    assertEnds(round(), Ending.UNDONE, "node1 did not stay up");
    assertThat(manager.commands).hasSize(8);

    restart();
    assertEnds(round(), Ending.NOTHING);
  }

  @Test
  void haltIsLeftToAnOperator() {
    fix(CHANGE);
    yarn.dies = instance -> instance.host.equals("node1");

    assertEnds(round(), Ending.HALTED);
    assertEnds(round(), Ending.HALTED, "node1");
    assertThat(manager.commands).hasSize(5);
  }
}
