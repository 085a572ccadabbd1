package dev.yarnmend.rules.file;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementIgnoredTest {
  private static RuleCase on(String content) {
    return rule("element-ignored")
        .on(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration><property>" + content + "</property></configuration>"));
  }

  @Test
  void firstOfTwoNamesIsLost() {
    on("<name>a</name><value>1</value><name>b</name><value>2</value>")
        .finds(WARNING, "a")
        .saying("with b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Value", "vaule", "values", "val"})
  void misspeltValueIsLost(String element) {
    on("<name>a</name><" + element + ">1</" + element + ">").finds(WARNING, "a").saying(element);
  }

  @Test
  void otherElementsAreHarmless() {
    on("<name>a</name><value/><description>d</description><value-attributes/>").findsNothing();
    on("<name>a</name><name>a</name><value>1</value><Value>2</Value>").findsNothing();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<propery><name>a</name><value>1</value></propery>",
        "<property><Name>a</Name><value>1</value></property>",
        "<name>a</name><value>1</value>"
      })
  void valueWithoutAKeyIsLost(String content) {
    rule("element-ignored")
        .on(new Example().file("yarn-site.xml", "<configuration>" + content + "</configuration>"))
        .finds(WARNING, null)
        .saying("ignores this value");
  }
}
