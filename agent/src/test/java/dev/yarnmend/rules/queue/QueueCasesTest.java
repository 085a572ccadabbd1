package dev.yarnmend.rules.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Version;
import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The queue faults that were reproduced on real Hadoop or reported by operators, and their cures.
 */
class QueueCasesTest {
  private static List<Finding> check(Path folder, Hints hints) {
    return Checks.run(FolderTarget.of(folder, hints).read(), QueueRules.all(), Settings.DEFAULTS)
        .findings()
        .stream()
        .filter(finding -> finding.severity() != Severity.NOTE)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "cs-deleted-label-leftovers, queue-label-left-over, true",
    "cs-json-fallback-case, placement-rule-malformed, true",
    "cs-json-rules-without-format, placement-rule-ignored, false",
    "cs-label-mode-mix, queue-modes-mixed, true",
    "cs-managed-parent-to-weight, , false",
    "cs-maximum-capacity-null, queue-capacity-malformed, true",
    "cs-mode-mix-order-dependent, queue-modes-mixed, false",
    "cs-nonlegacy-starves-queue, queue-without-capacity, false",
    "cs-ordering-policy-case, queue-ordering-policy-unknown, true",
    "cs-preemption-without-monitor, preemption-without-monitor, false",
    "cs-root-mode-yarn-11533, , false",
    "cs-sibling-mode-mix, queue-modes-mixed, true",
    "cs-sum-not-100, queue-capacities-not-100, true",
    "cs-v2-on-default-leaf, auto-queue-creation-breaks-submissions, false",
    "cs-v2-under-absolute-parent, auto-queue-creation-breaks-submissions, false",
    "cs-v2-with-percentage-children, auto-queue-creation-breaks-submissions, false",
    "cs-weight-trailing-space, queue-capacity-malformed, true"
  })
  void caseHasItsOneFindingAndItsCureNone(String name, String rule, boolean stops) {
    Path folder = Fixtures.HADOOP_CASES.resolve(name);
    for (Hints hints :
        List.of(Hints.NONE, Hints.builder().hadoop(Version.parse("3.4.3")).build())) {
      assertThat(check(folder, hints))
          .extracting(finding -> finding.rule() + " " + finding.stopsDaemon())
          .isEqualTo(rule == null ? List.of() : List.of(rule + " " + stops));
      assertThat(check(folder.resolve("cured"), hints)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacities-not-100", "root-acl-opens-children", "am-share-too-small"})
  void reportIsFoundAtItsProperty(String name) {
    Path folder = Fixtures.REPORTS.resolve(name);
    JsonNode expected = Json.parse(FileSource.require(folder.resolve("expect.json")), name);
    Hints.Builder hints = Hints.builder();
    expected
        .path("context")
        .properties()
        .forEach(fact -> hints.option(fact.getKey(), fact.getValue().asText()));

    assertThat(check(folder, hints.build()))
        .extracting(Finding::property)
        .containsExactly(expected.path("property").asText());
  }
}
