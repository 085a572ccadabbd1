package dev.yarnmend.rules.upgrade;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class WhitelistStartsToMatterTest {
  private static final String KEY = "yarn.nodemanager.env-whitelist";

  private final RuleCase.Subject rule = rule("whitelist-starts-to-matter");

  private static Example from(String hadoop, String script) {
    return new Example().file("hadoop-env.sh", script).option("hadoop", hadoop).upgradeTo("3.4.3");
  }

  @Test
  void exportedVariableAndJavaHomeMustBeListed() {
    assertThat(
            rule.on(from("2.7.3", "export SPARK_HOME=/opt/spark").with(KEY, "PATH"))
                .finds(WARNING, KEY)
                .finding()
                .fix()
                .edits())
        .extracting(Edit::to)
        .containsExactly("PATH,JAVA_HOME,SPARK_HOME");
    rule.on(from("2.7.3", "export SPARK_HOME=/opt/spark").with(KEY, "PATH,JAVA_HOME,SPARK_HOME"))
        .findsNothing();
  }

  @Test
  void launchersVariablesAndHadoop3AreLeftAlone() {
    rule.on(from("2.7.3", "export HADOOP_HEAPSIZE=1024 GC_OPTS=-verbose:gc\nlocal_name=1"))
        .findsNothing();
    rule.on(from("3.1.1", "export SPARK_HOME=/opt/spark")).findsNothing();
  }

  @Test
  void unknownStartingPointIsNotChecked() {
    rule.on(new Example().upgradeTo("3.4.3")).isNotChecked("--hadoop");
  }
}
