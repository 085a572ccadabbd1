package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.ReleaseLoader;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/**
 * The error rules of the catalogue whose fixes are automatic. Each fault must fail on real Hadoop
 * with a symptom that {@code diagnose} traces to its rule. The faults of one folder are then all
 * repaired, and the daemon or job must work. One cluster serves them all.
 */
class CatalogueProofIT extends Proof {
  private static final String SERVICES = "yarn.nodemanager.aux-services";
  private static final String CLASSPATH = "mapreduce.application.classpath";
  private static final String SCHEDULER =
      "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler";

  @Test
  void faultsShowAndTheirFixesCureThem() throws IOException {
    yarn.properties().put("mapreduce.job.ubertask.enable", "false");
    startResourceManagerAfterItsFaults();
    startNodeManagerAfterItsFaults();
    runJobAfterItsFaults();
  }

  private void startResourceManagerAfterItsFaults() {
    Path conf =
        yarn.conf(
            "resourcemanager",
            Deployment.SCHEDULER,
            SCHEDULER.replace(".capacity.", "."),
            "yarn.scheduler.maximum-allocation-mb",
            "8G");

    repair(conf, "value-malformed", exitLog(Role.RESOURCEMANAGER, conf));
    repair(conf, "class-misnamed", exitLog(Role.RESOURCEMANAGER, conf));
    yarn.launch(Role.RESOURCEMANAGER, conf).awaitReady();
  }

  private void startNodeManagerAfterItsFaults() {
    Path misnamed = yarn.conf("misnamed", SERVICES, "mapreduce.shuffle");
    Path without = yarn.conf("without", SERVICES, null);
    repair(misnamed, "aux-service-name-invalid", exitLog(Role.NODEMANAGER, misnamed));

    yarn.launch(Role.NODEMANAGER, without).awaitReady();
    repair(
        without,
        "shuffle-service-missing",
        failureLog(yarn.conf("healthy", "mapreduce.map.maxattempts", "1")));

    // Both repairs lead to the same setting, so one NodeManager proves them.
    assertThat(List.of(misnamed, without))
        .allSatisfy(
            conf ->
                assertThat(Folders.read(conf.resolve("yarn-site.xml")))
                    .containsPattern(SERVICES + "</name>\\s*<value>mapreduce_shuffle<"));
    yarn.launch(Role.NODEMANAGER, without).awaitReady();
  }

  /** Each fault hides those after it, so they show one by one as the earlier ones are repaired. */
  private void runJobAfterItsFaults() throws IOException {
    Path client =
        yarn.conf(
            "client",
            "mapreduce.framework.name",
            "YARN",
            "mapreduce.job.hdfs-servers",
            "file:///, file:///tmp",
            "yarn.app.mapreduce.am.command-opts",
            "-Xmx512m -XX:+UseConcMarkSweepGC",
            CLASSPATH,
            "$PWD/mr-framework/hadoop/*," + yarn.release().home().resolve("etc"),
            "yarn.application.classpath",
            "$HADOOP_CONF_DIR",
            "mapreduce.task.io.sort.mb",
            "2048",
            "mapreduce.map.java.opts",
            "-Xmx200m",
            "mapreduce.map.maxattempts",
            "1",
            "probe.reduces",
            "1");
    Folders.write(
        client.resolve("historyserver"),
        Map.of("mapreduce.application.framework.path", archive().toUri() + "#mr-framework"));

    for (String rule :
        List.of(
            "value-out-of-range",
            "value-padded",
            "java-option-rejected",
            "framework-path-missing",
            "sort-buffer-too-large")) {
      repair(client, rule, failureLog(client));
    }
    Result job = yarn.submit(client).client().finish();
    assertThat(job.status())
        .as("%s%n%s", job, job.status() == 0 ? "" : yarn.containerLogs())
        .isZero();
  }

  /** A framework archive whose one jar leads, by its manifest, to the release's. */
  private Path archive() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest
        .getMainAttributes()
        .putValue(
            "Class-Path",
            yarn.release().jars().stream()
                .map(jar -> jar.toUri().toString())
                .collect(Collectors.joining(" ")));
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    new JarOutputStream(jar, manifest).close();
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(dir.resolve("mapreduce.zip")))) {
      zip.putNextEntry(new ZipEntry("hadoop/all.jar"));
      jar.writeTo(zip);
    }
    return dir.resolve("mapreduce.zip");
  }

  @Test
  void hadoopAcceptsTheHaAddressesOnceTheHostIsNamed() throws Exception {
    String rm = "yarn.resourcemanager.";
    Path conf =
        Folders.write(
            dir.resolve("ha"),
            Map.of(
                rm + "ha.enabled",
                "true",
                rm + "ha.rm-ids",
                "a,b",
                rm + "ha.id",
                "a",
                rm + "cluster-id",
                "main",
                rm + "hostname.a",
                "127.0.0.1",
                rm + "address.b",
                "127.0.0.2:8032"));

    try (ReleaseLoader loader = new ReleaseLoader(release())) {
      Callable<Object> verify =
          () ->
              loader
                  .loadClass("org.apache.hadoop.yarn.conf.HAUtil")
                  .getMethod(
                      "verifyAndSetConfiguration",
                      loader.loadClass("org.apache.hadoop.conf.Configuration"))
                  .invoke(
                      null, loader.configuration(conf.resolve("yarn-site.xml").toUri().toURL()));
      repair(
          conf,
          "ha-address-missing",
          String.valueOf(catchThrowable(() -> loader.within(verify)).getCause()));
      assertThatCode(() -> loader.within(verify)).doesNotThrowAnyException();
    }
  }

  private String exitLog(Role role, Path conf) {
    Result exit = yarn.spawn(conf, Map.of(), yarn.command(role, conf)).finish();
    assertThat(exit.status()).as(exit.err()).isNotZero();
    return exit.err();
  }

  private String failureLog(Path client) {
    Yarn.Job job = yarn.runJob(client);
    assertThat(job.succeeded()).as(job.log()).isFalse();
    return job.log() + (job.id().isEmpty() ? "" : yarn.containerLogs(job.id()));
  }

  /** Has {@code diagnose} find the rule from the log, and {@code fix} apply it. */
  private void repair(Path conf, String rule, String log) {
    List<Object> target =
        List.of(
            conf,
            "--hadoop",
            release().version(),
            "--java",
            Runtime.version().feature(),
            "--format",
            "json",
            "--state-dir",
            dir.resolve("state"));
    JsonNode diagnosis =
        run("diagnose", target, "--log", Folders.write(dir.resolve("failure.log"), log));
    assertThat(
            diagnosis.findValues("causes").stream().flatMap(causes -> Json.texts(causes).stream()))
        .as(
            "%s among the causes of:%n%s",
            rule,
            log.lines()
                .filter(line -> line.matches(".*(Exception|Error|ERROR|FATAL).*"))
                .limit(20)
                .collect(Collectors.joining("\n")))
        .contains(rule);
    assertThat(run("fix", target, "--rule", rule, "--unsafe").path("applied").asBoolean())
        .as(rule)
        .isTrue();
  }

  private static JsonNode run(String command, List<Object> target, Object... more) {
    return Result.yarnmend(
            Stream.of(List.of(command), target, List.of(more)).flatMap(List::stream).toArray())
        .json();
  }
}
