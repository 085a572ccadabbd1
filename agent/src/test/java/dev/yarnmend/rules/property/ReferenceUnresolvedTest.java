package dev.yarnmend.rules.property;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ReferenceUnresolvedTest {
  private static final String PATH = "mapreduce.application.framework.path";

  private final RuleCase.Subject rule = rule("reference-unresolved");

  @Test
  void undefinedNameInTheFrameworkPathIsAnErrorUntilItIsDefined() {
    Example example = Example.of(PATH, "/apps/${stack.release}/mr.tar.gz");
    rule.on(example).finds(ERROR, PATH);
    rule.on(example.in("mapred-site.xml", "stack.release", "1")).findsNothing();
  }

  @Test
  void circleIsAnError() {
    rule.on(
            Example.of("yarn.nodemanager.log-dirs", "${a.b}")
                .with("a.b", "${c.d}")
                .with("c.d", "${a.b}"))
        .finds(ERROR, "yarn.nodemanager.log-dirs");
  }

  @Test
  void hdpVersionIsOneNote() {
    RuleCase hdp =
        rule.on(
                Example.of("mapreduce.admin.map.child.java.opts", "-Dhdp.version=${hdp.version}")
                    .with(PATH, "/hdp/apps/${hdp.version}/mr.tar.gz"))
            .finds(NOTE, PATH);
    assertThat(hdp.finding().related())
        .containsExactly("hdp.version", "mapreduce.admin.map.child.java.opts");
  }

  @Test
  void namesThatTheProcessDefinesAreLeftAlone() {
    rule.on(
            Example.of("yarn.nodemanager.log-dirs", "${yarn.log.dir}/${user.name}/${site.rack}")
                .file("yarn-env.sh", "YARN_OPTS=-Dsite.rack=a\n"))
        .findsNothing();
  }
}
