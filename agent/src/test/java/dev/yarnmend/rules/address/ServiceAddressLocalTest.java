package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceAddressLocalTest {
  private static final String ENABLED = "yarn.timeline-service.enabled";
  private static final String HOST = "yarn.timeline-service.hostname";
  private final RuleCase.Subject rule = rule("service-address-local");

  private static Example cluster(String key, String value) {
    return Example.of(key, value).option("nodemanagers", "3");
  }

  @ParameterizedTest
  @CsvSource({
    "yarn.nodemanager.hostname,localhost",
    "yarn.nodemanager.address,127.0.0.1:8041",
    "yarn.web-proxy.address,0.0.0.0:9046"
  })
  void localAddressIsFoundOnlyAmongSeveralMachines(String key, String value) {
    rule.on(cluster(key, value)).finds(WARNING, key);
    rule.on(key, value).findsNothing();
  }

  @Test
  void timelineServiceNeedsAHostOnceItIsOn() {
    rule.on(cluster(ENABLED, "true")).finds(WARNING, HOST);
    rule.on(cluster(ENABLED, "true").with(HOST, "ats")).findsNothing();
    rule.on(cluster(ENABLED, "true").with("yarn.timeline-service.webapp.address", "ats:8188"))
        .findsNothing();
    rule.on(cluster(ENABLED, "false")).findsNothing();
  }

  @Test
  void nodeManagerReplacesAWildcardByItsName() {
    rule.on(cluster("yarn.nodemanager.address", "0.0.0.0:45454")).findsNothing();
  }
}
