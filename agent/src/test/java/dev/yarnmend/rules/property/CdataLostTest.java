package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class CdataLostTest {

  private final RuleCase.Subject rule = rule("cdata-lost");

  private static Example written(String value) {
    return new Example()
        .file(
            "yarn-site.xml",
            "<configuration><property><name>yarn.admin.acl</name><value>"
                + value
                + "</value></property></configuration>");
  }

  @Test
  void onlyHadoop311LosesIt() {
    rule.on(written("<![CDATA[a&b]]>").option("hadoop", "3.1.1")).finds(ERROR, "yarn.admin.acl");
    rule.on(written("<![CDATA[a&b]]>").option("distribution", "hdp-3.1"))
        .finds(WARNING, "yarn.admin.acl");
    rule.on(written("<![CDATA[a&b]]>").option("hadoop", "3.3.6")).findsNothing();
  }

  @Test
  void escapesCureIt() {
    rule.on(written("a&amp;b").option("hadoop", "3.1.1")).findsNothing();
  }
}
