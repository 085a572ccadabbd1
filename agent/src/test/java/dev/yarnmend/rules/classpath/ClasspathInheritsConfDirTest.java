package dev.yarnmend.rules.classpath;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClasspathInheritsConfDirTest {
  private static final String STOCK = "$HADOOP_CONF_DIR,/usr/hdp/current/hadoop-client/*";
  private final RuleCase.Subject rule = rule("classpath-inherits-conf-dir");

  @ParameterizedTest
  @ValueSource(strings = {"hdp-2.2", "hdp-2.4", "hdp-2.6"})
  void hdp2GetsTheClientsFolder(String release) {
    rule.on(Example.of(YARN, STOCK).option("distribution", release))
        .finds(WARNING, YARN)
        .withFix(Safety.SAFE)
        .fixesTo(YARN, "/etc/hadoop/conf/,/usr/hdp/current/hadoop-client/*");
  }

  @Test
  void resultIsTheValueThatHortonworksGives() {
    String advice = Folders.read(Outside.shared("background/hdp-rolling-upgrade.txt"));
    String cured =
        advice.substring(
            advice.indexOf("<value>") + "<value>".length(), advice.indexOf("</value>"));
    rule.on(YARN, cured.replace("/etc/hadoop/conf/", "$HADOOP_CONF_DIR")).fixesTo(YARN, cured);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdp-2.1", "hdp-3.1", "odp-1.2", "cdp-7.1.9", "bigtop-3.3", "apache"})
  void otherVendorsDefaultsStay(String release) {
    rule.on(Example.of(YARN, STOCK).option("distribution", release)).findsNothing();
  }

  @Test
  void settingAppliesAnywhereAndSparesLongerNames() {
    rule.on(
            Example.of(YARN, "${HADOOP_CONF_DIR}/,$HADOOP_CONF_DIR_OLD")
                .option("classpath-conf-dir", "/srv/$1/conf"))
        .fixesTo(YARN, "/srv/$1/conf/,$HADOOP_CONF_DIR_OLD");
  }

  @Test
  void isWithheldWhereTheFolderIsMissing() {
    rule.on(Example.of(YARN, STOCK).hostHas("/usr/hdp/"))
        .withFix(Safety.MANUAL)
        .saying("would hang");
  }

  @Test
  void onADaemonsFolderItSaysThatClientsStillNeedIt() {
    assertThat(rule.on(Example.of(YARN, STOCK).option("role", "nodemanager")).finding().notes())
        .anyMatch(note -> note.contains("clients still need"));
  }
}
