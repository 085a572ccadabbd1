package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.connector.store.StoreTarget;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.TargetContract;
import dev.yarnmend.target.http.Login;
import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The target contract on a folder whose queues live in a store. */
class StoreContractIT extends TargetContract {
  @TempDir Path dir;
  private Path conf;
  private StoreStandIn manager;

  @Override
  protected void createCluster(Map<String, String> properties) throws IOException {
    stop();
    manager = new StoreStandIn();
    conf = Folders.write(Files.createTempDirectory(dir, "conf"), properties);
    properties.keySet().stream()
        .filter(key -> key.startsWith(QueueTree.PREFIX))
        .forEach(key -> manager.store.put(key, properties.get(key)));
  }

  @AfterEach
  void stop() {
    Optional.ofNullable(manager).ifPresent(StoreStandIn::close);
  }

  @Override
  protected Target open() {
    return StoreTarget.over(
        FolderTarget.of(conf, HINTS), List.of(manager.url()), Login.ANONYMOUS, HINTS);
  }

  @Override
  protected Object content() {
    Map<String, String> content = new TreeMap<>(manager.store);
    content.putAll(Folders.content(conf));
    content.remove(".yarnmend.lock");
    return content;
  }

  @Override
  protected void editBehindOurBack(String key, String value) {
    Path file = conf.resolve("yarn-site.xml");
    Folders.write(
        file,
        Folders.read(file)
            .replaceFirst(
                "(" + Pattern.quote(key) + "</name>\\s*<value>)[^<]*",
                "$1" + Matcher.quoteReplacement(value)));
  }

  @Override
  protected void failAt(int step) {
    manager.failingFrom = manager.requests.get() + step;
  }

  @Override
  protected boolean mend() {
    boolean reached = manager.requests.get() >= manager.failingFrom;
    manager.failingFrom = Integer.MAX_VALUE;
    return reached;
  }

  @Test
  void writeThatIsAcknowledgedButIgnoredIsNoticed() {
    Object before = content();
    manager.ignoresWrites = true;

    assertThatThrownBy(() -> fix(HEADLINE))
        .hasMessageContaining("reported success, but")
        .hasMessageContaining("nothing was changed");

    assertThat(content()).isEqualTo(before);
  }

  @Test
  void changeInTheStoreSinceThePlanStopsTheWrite() {
    try (Target target = open()) {
      Plan plan = Planner.forFix(target.read(), HEADLINE, false);
      manager.store.put(ROOT_ACL, "theirs");

      assertThatThrownBy(() -> plan.draft().write(""))
          .hasMessageContaining("changed since it was read");
      assertThat(manager.store).doesNotContainKey(FLEXIBLE);
    }
  }
}
