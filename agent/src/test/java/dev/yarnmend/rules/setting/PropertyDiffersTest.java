package dev.yarnmend.rules.setting;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class PropertyDiffersTest {
  private final RuleCase.Subject rule = rule("property-differs");

  @Test
  void valueIsSetEvenWhereItIsOneSpace() {
    rule.on(Example.of("yarn.admin.acl", "*").option("set", "yarn-site:yarn.admin.acl= "))
        .finds(WARNING, "yarn.admin.acl")
        .withFix(Safety.SAFE)
        .fixesTo("yarn.admin.acl", " ");
  }

  @Test
  void roleLimitsTheEdit() {
    assertThat(
            rule.on(new Example().option("set", "nodemanager/yarn-site:a.b=c=d,e"))
                .fixesTo("a.b", "c=d,e")
                .finding()
                .roles())
        .containsExactly(Role.NODEMANAGER);
  }

  @Test
  void deprecatedNameIsTheSameKey() {
    rule.on(
            Example.of("mapred.job.queue.name", "a")
                .option("set", "mapred-site:mapreduce.job.queuename=b"))
        .fixesTo("mapreduce.job.queuename", "b");
  }

  @Test
  void fileThatAnotherOverridesIsRefused() {
    assertThat(
            rule.on(
                    new Example()
                        .in("yarn-site.xml", "a.b", "old")
                        .option("set", "core-site:a.b=new"))
                .withFix(Safety.MANUAL)
                .finding()
                .refusesSetting())
        .isTrue();
  }

  @Test
  void valueInPlaceIsLeftAlone() {
    rule.on(Example.of("a.b", "c").option("set", "core-site:a.b=c")).findsNothing();
  }
}
