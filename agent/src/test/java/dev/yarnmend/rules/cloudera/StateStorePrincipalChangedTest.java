package dev.yarnmend.rules.cloudera;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateStorePrincipalChangedTest {
  private static final String RM = "yarn.resourcemanager.";

  private final RuleCase.Subject rule = rule("state-store-principal-changed");

  private static Example store(String acl) {
    return Example.of(RM + "recovery.enabled", "true")
        .with(
            RM + "store.class",
            "org.apache.hadoop.yarn.server.resourcemanager.recovery.ZKRMStateStore")
        .with(RM + "zk-acl", acl)
        .with(RM + "principal", "rm/_HOST@EXAMPLE.COM");
  }

  @Test
  void aclOfAnotherPrincipalGivesBothWaysOut() {
    Finding finding = rule.on(store("sasl:yarn:rwcda,world:anyone:r")).withFix(MANUAL).finding();
    assertThat(finding.severity()).isEqualTo(WARNING);
    assertThat(finding.fix().title())
        .contains("forgets every application", "opens the store to everyone");
  }

  @Test
  void nameOtherThanClouderasDefaultIsANote() {
    rule.on(
            new Example()
                .parameter("zookeeper_service", "zk")
                .parameter("kerberos_princ_name", "yarn2"))
        .finds(NOTE, "kerberos_princ_name");
    rule.on(
            new Example()
                .parameter("zookeeper_service", "zk")
                .parameter("kerberos_princ_name", "yarn"))
        .findsNothing();
  }

  @Test
  void ownOrOpenAclIsLeftAlone() {
    List.of("sasl:rm:rwcda", "world:anyone:rwcda")
        .forEach(acl -> rule.on(store(acl)).findsNothing());
  }
}
