package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class CompanionSettingMissingTest {
  private static final String RM = "yarn.resourcemanager.";

  private final RuleCase.Subject rule = rule("companion-setting-missing");

  @Test
  void failoverNeedsAClusterIdAndZooKeeper() {
    Example ha = Example.of(RM + "ha.enabled", "true").option("role", "resourcemanager");
    assertThat(rule.on(ha).findings())
        .extracting(Finding::property)
        .containsExactly(RM + "cluster-id", RM + "zk-address");
    rule.on(ha.with(RM + "cluster-id", "main").with("hadoop.zk.address", "zk:2181")).findsNothing();
  }

  @Test
  void recoveryNeedsAFixedPort() {
    Example recovery = Example.of("yarn.nodemanager.recovery.enabled", "true");
    rule.on(recovery).finds(ERROR, "yarn.nodemanager.address");
    rule.on(recovery.with("yarn.nodemanager.address", "0.0.0.0:45454")).findsNothing();
  }

  @Test
  void clientsCopyAndManualFailoverAreLeftAlone() {
    rule.on(RM + "ha.enabled", "true").findsNothing();
    rule.on(
            Example.of(RM + "ha.enabled", "true")
                .with(RM + "ha.automatic-failover.enabled", "false")
                .option("role", "resourcemanager"))
        .findsNothing();
  }

  @Test
  void kerberosNeedsAPrincipal() {
    String key = "yarn.nodemanager.principal";
    Example secure =
        Example.of("hadoop.security.authentication", "kerberos").option("role", "nodemanager");
    rule.on(secure).finds(Severity.WARNING, key);
    rule.on(secure.with(key, "nm/_HOST@EXAMPLE.COM")).findsNothing();
  }
}
