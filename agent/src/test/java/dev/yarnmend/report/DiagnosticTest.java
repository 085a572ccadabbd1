package dev.yarnmend.report;

import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Finding;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticTest {
  /** The brackets show what the carets must mark. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          whitelist-entry-padded     | yarn.nodemanager.env-whitelist | CLASSPATH_PREPEND_DISTCACHE,[ PATH]
          environment-list-malformed | mapreduce.map.env              | CLASSPATH=/a, [PATH]=/b
          classpath-separator-wrong  | yarn.application.classpath     | /b/*,/a/*: [/b/*]
          aux-service-name-invalid   | yarn.nodemanager.aux-services  | a_1st,[1st]
          heap-above-container       | yarn.app.mapreduce.am.command-opts | -Xmx9g -Xmx1g [-Xmx9g]
          """)
  void caretsMarkTheFaultAndNotAnEarlierLookAlike(String rule, String key, String marked) {
    String value = marked.replace("[", "").replace("]", "");
    Finding finding = rule(rule).on(key, value).finding();
    int start = marked.indexOf('[');

    assertThat(Diagnostic.of(finding, Terminal.PLAIN))
        .contains(
            "| "
                + value
                + "\n   | "
                + " ".repeat(start)
                + "^".repeat(marked.indexOf(']') - start - 1)
                + "\n");
  }
}
