package dev.yarnmend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.report.TextReport;
import dev.yarnmend.restart.FolderRefresh;
import dev.yarnmend.rules.Example;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Connector;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.Manager;
import dev.yarnmend.target.RoleControl;
import dev.yarnmend.target.folder.FolderTarget;
import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mockito.Mockito;

/** A program in release 0.1's words, which reach today's classes through the bridges. */
@SuppressWarnings("deprecation")
class BridgesTest {
  @Test
  void fixesAndUndoesAFolder(@TempDir Path dir) {
    Path conf =
        Folders.write(dir.resolve("conf"), Example.of("yarn.nodemanager.env-whitelist", "A, B"));
    Map<String, String> before = Folders.content(conf);
    Settings settings =
        Settings.DEFAULTS
            .with(Setting.STATE_DIR, dir.resolve("state").toString())
            .with(Setting.RULE, "whitelist-entry-padded");
    FolderTarget target = FolderTarget.of(conf, Hints.NONE);
    Mender mender = new Mender(target, Journal.of(target, settings));

    Plan plan = Planner.forFix(target.read(), settings, false);
    Run run = mender.apply(plan, Run.Action.FIX);
    Outcome outcome =
        Outcome.of(
            target.id(),
            Checks.run(target.read(), settings),
            plan,
            run,
            List.of("note: one", "two"));
    assertThat(TextReport.of(outcome, Terminal.PLAIN))
        .contains("\nnote: one\nwarning: two\n", "Changed 1 value");
    assertThat(outcome.warnings()).containsExactly("note: one", "two");
    assertThat(new FolderRefresh(target, settings, Map.of()).follow(plan, run, null).ending())
        .isEqualTo(RolloutReport.Ending.MANUAL);
    assertThat(target.fleet()).isEmpty();

    mender.undo(mender.undoable(null));
    assertThat(Folders.content(conf)).isEqualTo(before);
  }

  @Test
  void managerOfOursIsAFleet() {
    Connector connector = mock(Connector.class, Mockito.CALLS_REAL_METHODS);
    Manager manager = mock(Manager.class, Mockito.RETURNS_DEEP_STUBS);
    when(connector.manager()).thenReturn(Optional.of(manager));
    when(manager.roles().poll("41")).thenReturn(RoleControl.Progress.FAILED);
    assertThat(connector.fleet().orElseThrow().poll("41")).isEqualTo(Fleet.Progress.FAILED);
    connector.updateHold(Set.of("a"), Set.of());
    Mockito.verify(manager).updateHold(Set.of("a"), Set.of());
  }
}
