package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.harness.ZooKeeper;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache Hadoop 3.1.1 takes writes to its store but cannot show it. */
@Tag("daemons")
class WriteOnlyStoreIT {
  @Test
  void isRefusedWithTheReason(@TempDir Path dir) {
    try (Yarn yarn = new Yarn(HadoopRelease.of("3.1.1"), dir)) {
      yarn.properties().put(SchedulerStore.KEY, "zk");
      yarn.properties().put("hadoop.zk.address", ZooKeeper.start(yarn).address());
      Path conf = yarn.conf("daemons");
      yarn.launch(Role.RESOURCEMANAGER, conf).awaitReady();
      new Submissions(yarn.url(Role.RESOURCEMANAGER)).awaitActive();
      Map<String, String> before = Folders.content(conf);

      Result convert =
          Result.yarnmend(
              "queues",
              "convert",
              "--to",
              "absolute",
              "--cluster-resource",
              "8192,8",
              conf,
              "--resourcemanager",
              yarn.url(Role.RESOURCEMANAGER),
              "--state-dir",
              dir.resolve("state"));

      assertThat(convert.status()).isEqualTo(2);
      assertThat(convert.err()).contains("cannot be read back", "undone");
      assertThat(Folders.content(conf)).isEqualTo(before);
    }
  }
}
