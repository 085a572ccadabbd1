package dev.yarnmend.rules.address;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.SAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class HaAddressMissingTest {
  private static final String RM = "yarn.resourcemanager.";

  private final RuleCase.Subject rule = rule("ha-address-missing");

  private static Example ha(String ids) {
    return Example.of(RM + "ha.enabled", "true")
        .with(RM + "ha.rm-ids", ids)
        .with(RM + "hostname.a", "a.example.com")
        .with(RM + "cluster-id", "main");
  }

  @Test
  void hostComesFromTheAddressThatIsGiven() {
    rule.on(ha("a,b")).finds(ERROR, RM + "hostname.b").withFix(MANUAL);
    rule.on(ha("a,b").with(RM + "address.b", "b.example.com:8032"))
        .withFix(SAFE)
        .fixesTo(RM + "hostname.b", "b.example.com");
  }

  @Test
  void idsMustBeTwoAndIncludeItsOwn() {
    rule.on(ha("a")).finds(ERROR, RM + "ha.rm-ids");
    rule.on(ha("a,b").with(RM + "hostname.b", "b").with(RM + "ha.id", "rm1"))
        .finds(ERROR, RM + "ha.id");
  }

  @Test
  void clientNeedsOnlyTheAddressThatItDials() {
    rule.on(ha("a,b").with(RM + "address.b", "b.example.com:8032").option("role", "client"))
        .findsNothing();
  }
}
