package dev.yarnmend.rules.cloudera;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CdpFeatureUnsupportedTest {
  private static final String SCHEDULER = "yarn.resourcemanager.scheduler.class";

  private final RuleCase.Subject rule = rule("cdp-feature-unsupported");

  private static Example on(String distribution, String key, String value) {
    return Example.of(key, value).option("distribution", distribution);
  }

  @Test
  void featureThatConfigurationShowsIsAWarning() {
    Map.of(
            SCHEDULER,
            "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler",
            "yarn.timeline-service.enabled",
            "true",
            "yarn.federation.enabled",
            "true",
            "yarn.sharedcache.enabled",
            "true",
            "yarn.resourcemanager.store.class",
            "org.apache.hadoop.yarn.server.resourcemanager.recovery.LeveldbRMStateStore",
            "yarn.nodemanager.distributed-scheduling.enabled",
            "true",
            "yarn.scheduler.configuration.store.class",
            "fs")
        .forEach((key, value) -> rule.on(on("cdp-7.1.9", key, value)).finds(WARNING, key));
  }

  @Test
  void upgradeFromCdhLosesItsDefaultScheduler() {
    rule.on(new Example().option("distribution", "cdh-6.3").upgradeTo("cdp-7.1.9"))
        .finds(WARNING, SCHEDULER);
  }

  @Test
  void queueManagersStoreAndOtherVendorsAreLeftAlone() {
    rule.on(
            on("cdp-7.1.9", "yarn.scheduler.configuration.store.class", "zk")
                .with("yarn.timeline-service.enabled", "false"))
        .findsNothing();
    rule.on(on("hdp-3.1", "yarn.timeline-service.enabled", "true")).doesNotApply();
  }
}
