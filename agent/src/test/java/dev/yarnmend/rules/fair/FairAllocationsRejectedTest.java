package dev.yarnmend.rules.fair;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class FairAllocationsRejectedTest {

  private final RuleCase.Subject rule = rule("fair-allocations-rejected");

  @Test
  void faultIsReportedAtItsLine() {
    Finding finding =
        rule.on(FairRules.example("<queue name='a'>\n<weight>2x</weight></queue>"))
            .finds(ERROR, "weight")
            .finding();
    assertThat(finding.origin().toString()).isEqualTo("fair-scheduler.xml:3");
    assertThat(finding.stopsDaemon()).isTrue();
    rule.on(FairRules.example("<queue name='a'><weight> 2 </weight></queue>")).findsNothing();
  }

  @Test
  void fileThatDoesNotParseIsAFinding() {
    rule.on(FairRules.example("<queue name='a'>")).finds(ERROR, null).saying("not well-formed");
  }

  @Test
  void entitiesAreNotFollowed() {
    rule.on(
            FairRules.example("")
                .file(
                    FairRules.FILE,
                    "<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><allocations>&e;</allocations>"))
        .isNotChecked("DTD");
  }

  @Test
  void fileThatTheSchedulerDoesNotReadIsLeftAlone() {
    rule.on(Example.of("yarn.acl.enable", "true").file(FairRules.FILE, "<oops>")).findsNothing();
  }
}
