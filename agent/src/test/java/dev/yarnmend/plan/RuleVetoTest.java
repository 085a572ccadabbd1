package dev.yarnmend.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.HadoopDefaults;
import dev.yarnmend.config.Limits;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleVetoTest {
  private static final String ROOT = "yarn.scheduler.capacity.root.";
  private static final String SUM = "queue-capacities-not-100";

  private static Example queues() {
    return Example.of(ROOT + "queues", "default,etl")
        .with(ROOT + "default.capacity", "60")
        .with(ROOT + "etl.capacity", "40")
        .with("yarn.example.bystander", "one");
  }

  private static Example setting(Example example, String key, String value) {
    return example.option("set", ConfigFile.homeOf(key).stem() + ":" + key + "=" + value);
  }

  private static List<String> fix(Example example) {
    return Planner.forFix(
            Checks.read(example), example.option("rule", "property-differs").settings(), false)
        .edits()
        .stream()
        .map(Edit::to)
        .toList();
  }

  @Test
  void ignoreDoesNotLetANewErrorPass() {
    Example example =
        setting(queues(), ROOT + "etl.capacity", "60")
            .option("hadoop", "3.4.3")
            .option("ignore", SUM);
    assertThatThrownBy(() -> fix(example))
        .hasMessageContaining("new error, " + SUM)
        .hasMessageContaining("allow-new-errors=" + SUM);
    assertThat(fix(example.option("allow-new-errors", SUM))).containsExactly("60");
  }

  @Test
  void consentCoversOnlyTheNamedRule() {
    Example example =
        setting(queues(), ROOT + "etl.capacity", "60").option("allow-new-errors", "xml-malformed");
    assertThatThrownBy(() -> fix(example)).hasMessageContaining(SUM);
  }

  @Test
  void errorOnAnAssumedReleaseIsRefused() {
    Example example =
        setting(setting(queues(), ROOT + "etl.capacity", "1w"), ROOT + "default.capacity", "1w");
    assertThatThrownBy(() -> fix(example)).hasMessageContaining("assumed without --hadoop");
    assertThat(fix(example.option("hadoop", "3.4.3"))).containsExactly("1w", "1w");
  }

  @Test
  void changeThatLeavesARuleUndecidedIsRefused() {
    Example example =
        setting(
            queues(), "yarn.application.classpath", "/a/*,".repeat(Limits.CLASSPATH_ENTRIES + 1));
    assertThatThrownBy(() -> fix(example)).hasMessageContaining("cannot judge the result");
  }

  @Test
  void undecidedRuleStopsOnlyEditsThatConcernIt() {
    Snapshot snapshot = Checks.read(queues().option("hadoop", "3.4.3"));
    View view = snapshot.cluster().views(Role.RESOURCEMANAGER).get(0);
    List<Entry> entries =
        view.layer(ConfigFile.CAPACITY_SCHEDULER).entries().stream()
            .map(entry -> entry.key().endsWith("default.capacity") ? entry.asHidden() : entry)
            .toList();
    Cluster hidden =
        snapshot.cluster().toBuilder()
            .views(
                List.of(
                    view.with(
                        ConfigFile.CAPACITY_SCHEDULER,
                        Layer.of(entries, HadoopDefaults.of(snapshot.cluster().facts().hadoop())))))
            .build();
    RuleVeto veto =
        new RuleVeto(hidden, Rules.named(List.of(SUM), Setting.RULE), Settings.DEFAULTS);
    assertThatThrownBy(
            () -> veto.requireApproval(List.of(view.set(ROOT + "etl.capacity", "41")), hidden))
        .hasMessageContaining(SUM + " cannot judge");
    assertThatCode(
            () -> veto.requireApproval(List.of(view.set("yarn.example.bystander", "two")), hidden))
        .doesNotThrowAnyException();
  }

  @Test
  void crashCostsItsOwnFindingsAndApprovesNothing() {
    Rule crashing =
        new Rule("crashing", Scope.allRoles()) {
          @Override
          public Doc doc() {
            throw new UnsupportedOperationException();
          }

          @Override
          protected void check(Context context) {
            context.error("a.b", "half-made").fix(Fix.manual("None"));
            if (context.view().role() == Role.HISTORYSERVER) {
              throw new IllegalStateException("a private value");
            }
          }
        };
    Snapshot snapshot = Checks.read(queues().with(ROOT + "etl.capacity", "1"));
    Verdict verdict =
        Checks.run(
            snapshot,
            List.of(crashing, Rules.named(List.of(SUM), Setting.RULE).get(0)),
            Settings.DEFAULTS);
    assertThat(verdict.findings()).extracting(Finding::rule).containsExactly(SUM);
    assertThat(verdict.notChecked(Verdict.SkipCause.CRASHED))
        .singleElement()
        .satisfies(
            crash -> {
              assertThat(crash.rule()).isEqualTo("crashing");
              assertThat(crash.reason())
                  .contains("IllegalStateException at RuleVetoTest.java")
                  .doesNotContain("private");
            });
    assertThatThrownBy(
            () ->
                new RuleVeto(snapshot.cluster(), List.of(crashing), Settings.DEFAULTS)
                    .requireApproval(List.of(), snapshot.cluster()))
        .hasMessageContaining("crashing cannot judge");
  }

  @Test
  void shareBesideAPlaceholderCannotBeVerified() {
    Example example =
        setting(
                queues().with(ROOT + "default.capacity", "${env.SHARE}"),
                ROOT + "etl.capacity",
                "60")
            .option("hadoop", "3.4.3");
    assertThatThrownBy(() -> fix(example)).hasMessageContaining("cannot judge the result");
  }
}
