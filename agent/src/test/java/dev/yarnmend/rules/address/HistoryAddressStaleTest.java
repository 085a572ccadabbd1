package dev.yarnmend.rules.address;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class HistoryAddressStaleTest {
  private static final String KEY = "mapreduce.jobhistory.address";

  private final RuleCase.Subject rule = rule("history-address-stale");

  private static Example serverAt(String host) {
    return new Example().in("historyserver/mapred-site.xml", KEY, host + ":10020");
  }

  @Test
  void clientFollowsTheServer() {
    rule.on(serverAt("new.example.com").with(KEY, "old.example.com:10020"))
        .finds(WARNING, KEY)
        .withFix(UNSAFE)
        .fixesTo(KEY, "new.example.com:10020");
  }

  @Test
  void logServerUrlFollowsItToo() {
    rule.on(serverAt("new").with("yarn.log.server.url", "http://t:19888/jobhistory/logs"))
        .fixesTo("yarn.log.server.url", "http://new:19888/jobhistory/logs");
  }

  @Test
  void fileThatContradictsItselfIsForTheOperator() {
    rule.on(Example.of(KEY, "old:10020").with("mapreduce.jobhistory.webapp.address", "new:19888"))
        .finds(WARNING, "mapreduce.jobhistory.webapp.address")
        .withFix(MANUAL);
  }

  @Test
  void otherSpellingsOfTheHostAndProxiesAreLeftAlone() {
    rule.on(
            serverAt("jhs.example.com")
                .with(KEY, "JHS:10020")
                .with("mapreduce.jobhistory.webapp.address", "10.0.0.7:19888")
                .with("yarn.log.server.url", "https://knox:8443/jobhistory/logs"))
        .findsNothing();
  }

  @Test
  void managersRoleListIsTheTruth() {
    assertThat(
            rule.on(Example.of(KEY, "old:10020").roleOn(Role.HISTORYSERVER, "new.example.com"))
                .finds(WARNING, KEY)
                .finding()
                .fix()
                .edits())
        .extracting(Edit::to)
        .containsExactly("new.example.com:10020");
  }
}
