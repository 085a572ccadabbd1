package dev.yarnmend.rules.file;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileOutOfReachTest {
  private final RuleCase.Subject rule = rule("file-out-of-reach");

  private static Example including(String href) {
    return new Example()
        .file(
            "yarn-site.xml",
            "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\"><xi:include href=\""
                + href
                + "\"/></configuration>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://127.0.0.1/a.xml",
        "file://127.0.0.1/a.xml",
        "jar:http://127.0.0.1/a.jar!/a.xml"
      })
  void networkIsNotAsked(String href) {
    rule.on(including(href)).finds(WARNING, null).saying("nothing is fetched");
  }

  @Test
  void localUrlIsRead() {
    rule.on(including("file:///conf/more.xml").in("more.xml", "a", "b")).findsNothing();
  }
}
