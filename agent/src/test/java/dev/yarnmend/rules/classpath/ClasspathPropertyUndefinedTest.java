package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.classpath.Classpath.MAPREDUCE;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ClasspathPropertyUndefinedTest {
  private final RuleCase.Subject rule = rule("classpath-property-undefined");

  @Test
  void undefinedNameIsManual() {
    rule.on(YARN, "/opt/${site.release}/*").finds(ERROR, YARN).withFix(Safety.MANUAL);
  }

  @Test
  void bracesThatStopTheExpansionGo() {
    rule.on(Example.of(YARN, "${HADOOP_CONF_DIR},${site.jars}/*").with("site.jars", "/lib"))
        .finds(ERROR, YARN)
        .fixesTo(YARN, "$HADOOP_CONF_DIR,${site.jars}/*");
  }

  @Test
  void environmentReferenceNeedsHadoop3() {
    rule.on(Example.of(YARN, "${env.SITE}/*").option("hadoop", "2.10.2")).finds(ERROR, YARN);
    rule.on(Example.of(YARN, "${env.SITE}/*").option("hadoop", "3.3.6")).findsNothing();
  }

  @Test
  void hdpsOwnUseIsOnlyANote() {
    rule.on(MAPREDUCE, "/usr/hdp/${hdp.version}/hadoop/lib/*").finds(NOTE, MAPREDUCE);
  }

  @Test
  void nameFromAKeyAScriptOrTheJvmIsLeftAlone() {
    rule.on(Example.of(YARN, "/opt/${site.release}/*,${java.home}/lib/*").with("site.release", "1"))
        .findsNothing();
    rule.on(
            Example.of(YARN, "/opt/${site.release}/*")
                .file("hadoop-env.sh", "export HADOOP_OPTS=-Dsite.release=1\n"))
        .findsNothing();
  }
}
