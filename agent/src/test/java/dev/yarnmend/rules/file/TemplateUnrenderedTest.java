package dev.yarnmend.rules.file;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateUnrenderedTest {
  private final RuleCase.Subject rule = rule("template-unrendered");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<configuration><% end %></configuration>",
        "{% if ha %}\n<configuration/>\n{% endif %}",
        "{{ header }}\n<configuration/>"
      })
  void templateIsCalledOne(String text) {
    rule.on(new Example().file("yarn-site.xml", text)).finds(ERROR, null).saying("template");
  }

  @Test
  void tokensThatHadoopReadsAreLeftAlone() {
    rule.on("yarn.application.classpath", "{{HADOOP_COMMON_HOME}}/*").findsNothing();
  }
}
