package dev.yarnmend.rules.access;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class JobAclsNotLoadedTest {
  private static final String KEY = "mapreduce.cluster.acls.enabled";
  private final RuleCase.Subject rule = rule("job-acls-not-loaded");

  private static Example filtered() {
    return Example.of(
        "hadoop.http.filter.initializers",
        "org.apache.hadoop.security.AuthenticationFilterInitializer");
  }

  @Test
  void keyInYarnSiteIsPutWhereItsReadersLoadIt() {
    Edit edit =
        rule.on(filtered().in("yarn-site.xml", KEY, "true"))
            .finds(WARNING, KEY)
            .withFix(Safety.SAFE)
            .fixesTo(KEY, "true")
            .finding()
            .fix()
            .edits()
            .get(0);
    assertThat(edit.file()).isEqualTo(ConfigFile.MAPRED_SITE);
    assertThat(edit.roles()).containsExactly(Role.CLIENT, Role.HISTORYSERVER);
  }

  @Test
  void withoutAnAuthenticationFilterAutoIsUnsafe() {
    rule.on(new Example().in("yarn-site.xml", KEY, "true")).withFix(Safety.UNSAFE);
  }

  @Test
  void onIsSafeAndWarnsOfTheLockout() {
    assertThat(
            rule.on(new Example().option("job-acls", "on"))
                .withFix(Safety.SAFE)
                .fixesTo(KEY, "true")
                .finding()
                .notes())
        .anyMatch(note -> note.contains("lose access"));
  }

  @Test
  void clientWithoutItIsFoundBesideAHistoryServerWithIt() {
    Finding finding =
        rule.on(
                filtered()
                    .with(KEY, "true")
                    .in("client/mapred-site.xml", "mapreduce.framework.name", "yarn"))
            .finding();
    assertThat(finding.roles()).containsExactly(Role.CLIENT);
  }

  @Test
  void offEverywhereOnEverywhereAndLeaveAreLeftAlone() {
    rule.on(KEY, "false").findsNothing();
    rule.on(KEY, "true").findsNothing();
    rule.on(new Example().in("yarn-site.xml", KEY, "true").option("job-acls", "leave"))
        .findsNothing();
  }
}
