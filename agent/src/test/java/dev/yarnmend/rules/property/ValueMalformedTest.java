package dev.yarnmend.rules.property;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueMalformedTest {
  private static final String MEMORY = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("value-malformed");

  @Test
  void sizeWithAUnitIsWrittenPlainly() {
    Map.of("4G", "4096", "4096 MB", "4096", "4096.0", "4096", "16,384", "16384")
        .forEach(
            (written, meant) ->
                rule.on(MEMORY, written)
                    .finds(ERROR, MEMORY)
                    .withFix(UNSAFE)
                    .fixesTo(MEMORY, meant));
    assertThat(rule.on(MEMORY, "4G").finding().stopsDaemon()).isTrue();
  }

  @Test
  void otherMalformedValuesAreForTheOperator() {
    Map.of(
            MEMORY,
            "8589934592",
            "yarn.log-aggregation-status.time-out.ms",
            "10m",
            "mapreduce.map.sort.spill.percent",
            "80%",
            "yarn.resourcemanager.hostname",
            "rm:8032",
            "yarn.resourcemanager.address",
            "hadoop_master:8032",
            "mapreduce.jobhistory.address",
            "jhs:100200",
            "yarn.nodemanager.local-dirs",
            "hdfs://nn/local",
            "yarn.app.mapreduce.am.staging-dir",
            "hdfs:user",
            "yarn.nodemanager.default-container-executor.log-dirs.permissions",
            "rwxr-x---",
            "yarn.resourcemanager.zk-address",
            "a:2181;b:2181")
        .forEach(
            (key, value) ->
                assertThat(rule.on(key, value).withFix(MANUAL).findings())
                    .as(key)
                    .allMatch(finding -> finding.severity() == ERROR));
  }

  @Test
  void addressOfAnHaIdIsJudgedToo() {
    rule.on(
            Example.of("yarn.resourcemanager.ha.enabled", "true")
                .with("yarn.resourcemanager.ha.rm-ids", "a,b")
                .with("yarn.resourcemanager.hostname.a", "rm_a"))
        .finds(ERROR, "yarn.resourcemanager.hostname.a");
  }

  @Test
  void foldersThatRunTogetherOrAreRelativeAreAWarning() {
    List.of("/data1:/data2", "/a;/b", "/a /b", "~/local")
        .forEach(
            folders ->
                rule.on("yarn.nodemanager.local-dirs", folders)
                    .finds(WARNING, "yarn.nodemanager.local-dirs"));
  }

  @Test
  void valueOfAFeatureThatIsOffIsAWarning() {
    rule.on("yarn.log-aggregation.retain-seconds", "7d")
        .finds(WARNING, "yarn.log-aggregation.retain-seconds");
  }

  @Test
  void whatHadoopParsesIsLeftAlone() {
    List.of(" 4096\n", "0x1000", "-1", "+4096", "{{ memory }}", "${site.memory}")
        .forEach(value -> rule.on(MEMORY, value).findsNothing());
    Map.of(
            "yarn.resourcemanager.address",
            "rm.example.com",
            "yarn.resourcemanager.webapp.address",
            "[::1]:8088",
            "yarn.nodemanager.local-dirs",
            "file:///a, /b",
            "yarn.resourcemanager.zk-address",
            "a:2181, b/yarn",
            "yarn.nodemanager.log-dirs",
            "c:\\logs")
        .forEach((key, value) -> rule.on(key, value).findsNothing());
  }

  @Test
  void typeFollowsTheRelease() {
    String key = "yarn.am.liveness-monitor.expiry-interval-ms";
    rule.on(Example.of(key, "15m").option("hadoop", "3.4.3")).findsNothing();
    rule.on(Example.of(key, "15m").option("hadoop", "2.7.3")).finds(ERROR, key);
  }

  @Test
  void roleThatDoesNotReadTheKeyIsNotTroubled() {
    rule.on(Example.of(MEMORY, "4G").option("role", "client")).findsNothing();
  }

  @Test
  void addressThatBreaksOnlyOnceItIsJoinedIsFound() {
    String host = "yarn.resourcemanager.hostname";
    String web = "yarn.resourcemanager.webapp.address";
    rule.on(host, "\n  rm\n").finds(Severity.ERROR, host);
    rule.on(host, "http://rm").finds(Severity.WARNING, host);
    rule.on(web, "http://rm:8088").finds(Severity.WARNING, web);
    rule.on(host, " rm").findsNothing();
  }
}
