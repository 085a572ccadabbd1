package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ClasspathConfDirStarredTest {
  private final RuleCase.Subject rule = rule("classpath-conf-dir-starred");

  @Test
  void folderIsAddedLast() {
    rule.on(YARN, "$HADOOP_CONF_DIR/*,/lib/*")
        .finds(ERROR, YARN)
        .withFix(Safety.SAFE)
        .fixesTo(YARN, "$HADOOP_CONF_DIR/*,/lib/*,$HADOOP_CONF_DIR/");
  }

  @Test
  void folderWithJarsKeepsBothForms() {
    rule.on(Example.of(YARN, "/site/*").hostHas("/site/yarn-site.xml", "/site/a.jar"))
        .fixesTo(YARN, "/site/*,/site/");
  }

  @Test
  void starBesideThePlainFolderIsLeftAlone() {
    rule.on(YARN, "/etc/hadoop/conf,/etc/hadoop/conf/*,/lib/*").findsNothing();
  }
}
