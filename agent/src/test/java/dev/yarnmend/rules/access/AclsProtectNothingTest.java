package dev.yarnmend.rules.access;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class AclsProtectNothingTest {
  private static final String ENABLED = "yarn.acl.enable";
  private static final String ADMINS = "yarn.admin.acl";
  private static final String ROOT = "yarn.scheduler.capacity.root.acl_administer_queue";
  private final RuleCase.Subject rule = rule("acls-protect-nothing");

  private static Example restricted() {
    return Example.of(ENABLED, "true").with(ADMINS, "yarn");
  }

  @Test
  void jobAclsAloneStopNobodyFromKilling() {
    rule.on("mapreduce.cluster.acls.enabled", "true")
        .finds(WARNING, ENABLED)
        .withFix(Safety.MANUAL);
  }

  @Test
  void everyoneAsAdministratorWarnsOnlyWithASignOfIntent() {
    rule.on(ENABLED, "true").finds(NOTE, ADMINS);
    rule.on(Example.of(ENABLED, "true").with(ROOT, "ops")).finds(WARNING, ADMINS);
  }

  @Test
  void unsetOrEmptyRootAclIsEveryone() {
    rule.on(restricted()).finds(WARNING, ROOT).withFix(Safety.MANUAL);
    rule.on(restricted().with(ROOT, "")).finds(WARNING, ROOT);
  }

  @Test
  void oneSpaceIsNobody() {
    rule.on(restricted().with(ROOT, " ")).findsNothing();
  }

  @Test
  void underRangerItIsNotChecked() {
    rule.on(
            restricted()
                .with(
                    "yarn.authorization-provider",
                    "org.apache.ranger.authorization.yarn.authorizer.RangerYarnAuthorizer"))
        .isNotChecked("Ranger");
  }
}
