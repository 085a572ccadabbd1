package dev.yarnmend.rules.file;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class IncludeMissingTest {
  private static final String INCLUDING =
      "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">\n"
          + "<xi:include href=\"more.xml\">%s</xi:include></configuration>";
  private final RuleCase.Subject rule = rule("include-missing");

  @Test
  void missingFileIsNamedWithItsLine() {
    assertThat(
            rule.on(new Example().file("yarn-site.xml", INCLUDING.formatted("")))
                .finds(ERROR, null)
                .saying("more.xml")
                .finding()
                .origin()
                .line())
        .isEqualTo(2);
  }

  @Test
  void fileOrFallbackSatisfiesIt() {
    rule.on(new Example().file("yarn-site.xml", INCLUDING.formatted("")).in("more.xml", "a", "b"))
        .findsNothing();
    rule.on(new Example().file("yarn-site.xml", INCLUDING.formatted("<xi:fallback/>")))
        .findsNothing();
  }
}
