package dev.yarnmend.rules.file;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class XmlMalformedTest {
  private final RuleCase.Subject rule = rule("xml-malformed");

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("", "it is empty"),
        Arguments.of("\n<?xml version=\"1.0\"?><configuration/>", "before its XML declaration"),
        Arguments.of("<configuration/>\n<configuration/>", "follows the end"),
        Arguments.of(
            "<configuration><property><name>a</name><value>b &"
                + " c</value></property></configuration>",
            "bare &"),
        Arguments.of(
            "<configuration><property><name>a</name><value>?b=1&c=2</value></property></configuration>",
            "bare &"),
        Arguments.of(
            "<configuration><property><name>a</name><value>&nbsp;</value></property></configuration>",
            "not declared"),
        Arguments.of("<configuration><property><name>a</name>", "ends before"),
        Arguments.of(
            "<?xml version=\"1.0\" encoding=\"UTF-16\"?><configuration/>", "saved in another"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void causeIsNamed(String xml, String cause) {
    assertThat(
            rule.on(new Example().file("yarn-site.xml", xml))
                .finds(ERROR, null)
                .saying(cause)
                .finding()
                .stopsDaemon())
        .isTrue();
  }

  @Test
  void whatHadoopToleratesIsLeftAlone() {
    rule.on(
            new Example()
                .file(
                    "yarn-site.xml",
                    "\uFEFF<conf"
                        + " xmlns=\"urn:x\"><configuration><stray/><property/></configuration></conf>\n"
                        + "<!-- end -->"))
        .findsNothing();
  }
}
