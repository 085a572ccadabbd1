package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClasspathRunsCommandTest {
  private final RuleCase.Subject rule = rule("classpath-runs-command");

  @ParameterizedTest
  @ValueSource(strings = {"$(hadoop classpath)", "/conf,`hadoop classpath`", "/a/$(echo b,c:d)/*"})
  void commandIsReportedOnce(String value) {
    assertThat(rule.on(YARN, value).finds(WARNING, YARN).withFix(Safety.MANUAL).findings())
        .hasSize(1);
  }

  @Test
  void variablesAndParenthesesAreLeftAlone() {
    rule.on(YARN, "${HADOOP_HOME}/*,/opt/lib (old)/*").findsNothing();
  }
}
