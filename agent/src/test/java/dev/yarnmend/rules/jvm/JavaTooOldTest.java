package dev.yarnmend.rules.jvm;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class JavaTooOldTest {

  private final RuleCase.Subject rule = rule("java-too-old");

  @Test
  void hadoop35NeedsJava17() {
    rule.on(new Example().option("hadoop", "3.5.0").option("java", "11")).finds(ERROR, "JAVA_HOME");
    rule.on(new Example().option("hadoop", "3.5.0").option("java", "17")).findsNothing();
    rule.on(new Example().option("hadoop", "3.4.3").option("java", "1.8")).findsNothing();
  }

  @Test
  void upgradeSaysThatJavaMustComeAlong() {
    rule.on(new Example().option("hadoop", "3.3.6").option("java", "8").upgradeTo("3.5.0"))
        .finds(WARNING, "JAVA_HOME");
  }
}
