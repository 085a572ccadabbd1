package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** A write is made whole and verified, or not at all. */
class ClouderaTransactionIT extends AgainstStandIn {
  @Test
  void fixIsOneBatchThatNamesItsRules() {
    assertThat(written())
        .containsOnlyKeys("yarn-NODEMANAGER-BASE/" + WHITELIST, "yarn-NODEMANAGER-1/" + WHITELIST)
        .allSatisfy((name, value) -> assertThat(value).startsWith("JAVA_HOME,").endsWith(ADDED));
    assertThat(manager.requests)
        .filteredOn(request -> !request.method().equals("GET"))
        .extracting(Request::path)
        .containsExactly("/batch", "/batch");
    assertThat(manager.batched.get(0).query())
        .containsEntry("message", "yarnmend: whitelist-name-missing");
  }

  @Test
  void valueThatFailsValidationIsTakenBack() {
    Map<String, String> before = estate.content();
    manager.validation = (name, value) -> name.equals(WHITELIST) ? "ERROR" : "OK";
    assertThat(attempt("fix").err()).contains("validation", "nothing was changed");
    assertThat(estate.content()).isEqualTo(before);
    manager.validation = (name, value) -> name.equals(WHITELIST) ? "WARNING" : "OK";
    assertThat(run("fix").out()).contains("the state WARNING");
  }

  @Test
  void valueThatIsStoredDifferentlyIsReported() {
    manager.storage = value -> value.replace(",TZ", "");
    assertThat(attempt("fix").err()).contains("reads another value back");
  }

  @Test
  void nothingIsWrittenDuringAnUpgrade() {
    manager.commands.add("UpgradeCluster", null);
    assertThat(attempt("fix").err()).contains("during an upgrade");
    assertThat(manager.batched).isEmpty();
  }

  @Test
  void valueThatTheServerDropsForBeingTheDefaultIsWrittenAndUndone() {
    String parameter = "yarn_log_aggregation_retain_seconds";
    estate.yarn().config.put(parameter, "86400");
    manager.storage = value -> value.equals("604800") ? null : value;
    run(
        "fix",
        "--rule",
        "property-differs",
        "--set",
        "yarn-site:yarn.log-aggregation.retain-seconds=604800");
    assertThat(estate.yarn().config).doesNotContainKey(parameter);
    run("undo");
    assertThat(estate.yarn().config).containsEntry(parameter, "86400");
  }

  @Test
  void batchIsSentAgainWhenAGoodLoginIsRejectedOnce() {
    manager.rejectsLoginOnce = "/batch";
    assertThat(written()).containsKey("yarn-NODEMANAGER-BASE/" + WHITELIST);
    assertThat(manager.rejectsLoginOnce).isNull();
  }
}
