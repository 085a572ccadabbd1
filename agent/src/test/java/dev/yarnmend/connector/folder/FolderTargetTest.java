package dev.yarnmend.connector.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.PlanApplier;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.Run;
import dev.yarnmend.rules.RuleSet;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.TargetContract;
import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTargetTest extends TargetContract {
  private static final List<String> WRITTEN =
      List.of("yarn-site.xml", "mapred-site.xml", "capacity-scheduler.xml");

  @TempDir Path parent;
  private Path folder;
  private Path obstacle;

  @Override
  protected void createCluster(Map<String, String> properties) throws IOException {
    folder = Folders.write(Files.createTempDirectory(parent, "conf "), properties);
  }

  @Override
  protected Target open() {
    return FolderTarget.of(folder, HINTS);
  }

  @Override
  protected Object content() {
    return Folders.content(folder);
  }

  @Override
  protected void editBehindOurBack(String key, String value) {
    Path file = folder.resolve(ConfigFile.homeOf(key).fileName());
    Folders.write(
        file,
        Folders.read(file)
            .replaceFirst("(" + Pattern.quote(key) + "</name>\\s*<value>)[^<]*", "$1" + value));
  }

  @Test
  void sameFixBySomebodyElseIsNotTakenBack() {
    try (Target target = open()) {
      Plan plan = Planner.forFix(target.read(), HEADLINE, false);
      fix(HEADLINE);
      Object theirs = content();
      assertThatThrownBy(
              () ->
                  new PlanApplier(target, new Journal(stateDir, "another"), RuleSet.builtIn())
                      .apply(plan, Run.Action.FIX))
          .hasMessageContaining("nothing was changed");
      assertThat(content()).isEqualTo(theirs);
    }
  }

  /** A folder with content stands where one file's replacement would be written. */
  @Override
  protected void failAt(int step) throws IOException {
    obstacle =
        step > WRITTEN.size()
            ? null
            : Files.createDirectories(
                folder.resolve("." + WRITTEN.get(step - 1) + ".yarnmend-new/in-the-way"));
  }

  @Override
  protected boolean mend() throws IOException {
    if (obstacle != null) {
      Files.delete(obstacle);
      Files.delete(obstacle.getParent());
    }
    return obstacle != null;
  }
}
