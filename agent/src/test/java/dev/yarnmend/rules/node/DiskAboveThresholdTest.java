package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class DiskAboveThresholdTest {
  private static final String THRESHOLD =
      "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage";

  private final RuleCase.Subject rule = rule("disk-above-threshold");

  private static Example folders(String list) {
    return Example.of("yarn.nodemanager.local-dirs", list).hostDisk("/data", 94);
  }

  @Test
  void lastDiskMakesTheNodeUnhealthy() {
    rule.on(folders("file:///data/local")).finds(ERROR, THRESHOLD).saying("94% full");
    rule.on(folders("/data/local").with(THRESHOLD, "98")).findsNothing();
  }

  @Test
  void oneDiskOfSeveralIsAWarning() {
    rule.on(folders("/data/local,/data2/local")).finds(WARNING, THRESHOLD);
  }

  @Test
  void freeSpaceHasItsOwnLimit() {
    String key = "yarn.nodemanager.disk-health-checker.min-free-space-per-disk-mb";
    rule.on(folders("/data/local").with(THRESHOLD, "98").with(key, "10000")).finds(ERROR, key);
  }

  @Test
  void diskAtTheThresholdIsLeftAlone() {
    rule.on(folders("/data/local").hostDisk("/data", 90)).findsNothing();
  }
}
