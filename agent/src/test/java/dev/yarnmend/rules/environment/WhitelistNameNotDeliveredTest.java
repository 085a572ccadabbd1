package dev.yarnmend.rules.environment;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.classpath.ContainerEnvironment.WHITELIST;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class WhitelistNameNotDeliveredTest {
  private final RuleCase.Subject rule = rule("whitelist-name-not-delivered");

  private static Example asking(String name, String hadoop) {
    return new Example().option("env-whitelist", name).option("hadoop", hadoop);
  }

  @Test
  void pathNeedsAdminEnvFrom336() {
    assertThat(rule.on(asking("PATH", "3.3.6")).finds(NOTE, WHITELIST).finding().fix().title())
        .contains("admin-env.PATH");
  }

  @Test
  void variableThatTheNodeManagerLacksIsNamed() {
    rule.on(asking("SITE", "3.3.6").hostExports("OTHER", "x")).saying("has no SITE");
  }

  @Test
  void variableThatArrivesIsLeftAlone() {
    rule.on(asking("PATH", "3.1.1")).findsNothing();
    rule.on(asking("PATH", "3.4.3").with("yarn.nodemanager.admin-env.PATH", "/usr/bin:/bin"))
        .findsNothing();
    rule.on(
            asking("SITE", "3.4.3")
                .with(WHITELIST, "SITE")
                .hostHas()
                .file("yarn-env.sh", "export SITE=north\n"))
        .findsNothing();
  }
}
