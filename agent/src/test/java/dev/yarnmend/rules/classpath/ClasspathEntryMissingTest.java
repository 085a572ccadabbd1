package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ClasspathEntryMissingTest {
  private final RuleCase.Subject rule = rule("classpath-entry-missing");

  @Test
  void entryGoesLastBeforeTheClosingBlanks() {
    rule.on(Example.of(YARN, "\n  /conf,\n  /lib/*\n").option("classpath-add", "/a/*,/lib/*,/a/*"))
        .finds(WARNING, YARN)
        .fixesTo(YARN, "\n  /conf,\n  /lib/*,/a/*\n");
  }

  @Test
  void unsetKeyStartsFromHadoopsBuiltInValue() {
    Edit edit =
        rule.on(new Example().option("classpath-add", "/a/*")).finding().fix().edits().get(0);
    assertThat(edit.from()).isNull();
    assertThat(edit.to())
        .startsWith("$HADOOP_CONF_DIR,$HADOOP_COMMON_HOME/")
        .endsWith("/yarn/lib/*,/a/*");
  }

  @Test
  void entryInAnotherSpellingCounts() {
    rule.on(
            Example.of(YARN, "/conf/:${site}//lib/*")
                .with("site", "/opt")
                .option("classpath-add", "/conf,/opt/lib/*"))
        .findsNothing();
  }
}
