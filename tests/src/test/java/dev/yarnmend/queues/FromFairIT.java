package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.View;
import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code queues from-fair} with Hadoop's own fs2cs, and its scheduler as the judge of the result.
 */
@Tag("daemons")
class FromFairIT {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTheMaximumsAndTheRestOfYarnSiteAndCanBeUndone(
      boolean besideStockQueues, @TempDir Path dir) throws IOException {
    HadoopRelease release = HadoopRelease.chosen();
    assumeTrue(release.atLeast(3, 4), "fs2cs writes weights from Hadoop 3.4 on");
    Path conf =
        Folders.write(
            dir.resolve("my conf"),
            Example.of(
                    QueueTree.SCHEDULER,
                    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler")
                .with("yarn.resourcemanager.hostname", "127.0.0.1")
                .file(
                    "fair-scheduler.xml",
                    """
                    <allocations>
                      <queue name="default"><weight>1</weight></queue>
                      <queue name="etl">
                        <weight>3</weight>
                        <maxResources>819200 mb, 800 vcores</maxResources>
                        <queue name="night"><maxResources>60% memory, 60% cpu</maxResources></queue>
                        <queue name="day"><minResources>1024 mb, 1 vcores</minResources></queue>
                      </queue>
                    </allocations>
                    """));
    if (besideStockQueues) {
      Folders.write(conf, stockQueues());
    }
    Map<String, String> before = Folders.content(conf);
    List<String> converter =
        release.command(
            Path.of("CONF"),
            "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.converter.FSConfigToCSConfigConverterMain");
    List<String> version = release.command(dir, "org.apache.hadoop.util.VersionInfo");
    Path yarn =
        Folders.write(
            dir.resolve("yarn"),
            "#!/bin/sh\n[ \"$1\" = version ] && exec '%s'\nshift\nexec '%s' \"$@\"\n"
                .formatted(
                    String.join("' '", version),
                    String.join("' '", converter).replace("'CONF:", "\"$HADOOP_CONF_DIR\"':")));
    Files.setPosixFilePermissions(yarn, PosixFilePermissions.fromString("rwx------"));
    Path state = dir.resolve("state");

    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put("HADOOP_CONF_DIR", conf.toString());
    Result result =
        Result.of(
            environment,
            "queues",
            "from-fair",
            conf,
            "--yarn",
            yarn,
            "--cluster-resource",
            "1024000,1000",
            "--state-dir",
            state);

    assertThat(result.status()).as(result.toString()).isLessThan(2);
    assertThat(result.out())
        .contains("minResources of root.etl.day", "restart the resourcemanager");
    View view = QueueTree.resourceManager(FolderTarget.of(conf, Hints.NONE).read().cluster());
    assertThat(view.get(QueueTree.SCHEDULER)).endsWith("CapacityScheduler");
    assertThat(view.get("yarn.resourcemanager.hostname")).isEqualTo("127.0.0.1");
    Oracle oracle = new Oracle();
    Supplier<Oracle.Answer> answer =
        oracle.ask(
            view.keys(QueueTree.PREFIX).stream().collect(Collectors.toMap(key -> key, view::raw)));
    oracle.run(release, dir);
    assertThat(answer.get().rejection()).isEmpty();
    assertThat(answer.get().minimum().get("root.etl,").memory()).isEqualTo(768_000);
    assertThat(answer.get().maximum().get("root.etl,").memory()).isCloseTo(819_200, within(2L));
    assertThat(answer.get().maximum().get("root.etl.night,").memory())
        .isCloseTo(614_400, within(2L));

    assertThat(Result.yarnmend("undo", conf, "--state-dir", state).status()).isZero();
    assertThat(Folders.content(conf)).isEqualTo(before);
  }

  /** The keys of the file that Hadoop ships, which lies unused beside the allocation file. */
  private static Example stockQueues() {
    Example stock = new Example();
    for (String property :
        List.of(
            "maximum-applications=10000",
            "maximum-am-resource-percent=0.1",
            "resource-calculator=org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator",
            "root.queues=default",
            "root.default.capacity=100",
            "root.default.user-limit-factor=1",
            "root.default.maximum-capacity=100",
            "root.default.state=RUNNING",
            "root.default.acl_submit_applications=*",
            "root.default.maximum-application-lifetime=-1",
            "node-locality-delay=40",
            "queue-mappings=",
            "queue-mappings-override.enable=false",
            "workflow-priority-mappings=")) {
      String[] pair = property.split("=", 2);
      stock.with(QueueTree.PREFIX + pair[0], pair[1]);
    }
    return stock;
  }
}
