package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.Keys.RM;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.address.AddressRules.HOSTNAME;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class HaIdsShareAddressTest {
  private static RuleCase second(String key, String value) {
    return rule("ha-ids-share-address")
        .on(
            Example.of(Deployment.HA, "true")
                .with(Deployment.RM_IDS, "a,b")
                .with(HOSTNAME + ".a", "one")
                .with(key, value));
  }

  @Test
  void copiedHostIsFoundInEitherForm() {
    second(HOSTNAME + ".b", "ONE").finds(WARNING, HOSTNAME + ".b");
    second(RM + "address.b", "one:8032").finds(WARNING, RM + "address.b");
  }

  @Test
  void anotherHostOrPortWillDo() {
    second(HOSTNAME + ".b", "two").findsNothing();
    second(RM + "address.b", "one:9032").findsNothing();
  }
}
