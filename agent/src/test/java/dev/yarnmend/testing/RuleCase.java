package dev.yarnmend.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Safety;
import dev.yarnmend.cluster.View;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.report.RulePage;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.RuleSet;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.target.Snapshot;
import java.util.List;

/**
 * One rule on one example: {@code rule(id).on(example).finds(...).fixesTo(key, value)}, or {@code
 * .findsNothing()}.
 */
public final class RuleCase {
  private final Rule rule;
  private final Example example;
  private final Snapshot snapshot;
  private final Verdict verdict;

  private RuleCase(String id, Example example) {
    this.rule = RuleSet.builtIn().named(List.of(id), Setting.RULE).get(0);
    this.example = example;
    this.snapshot = Checks.read(example);
    this.verdict = RulePage.check(rule, example);
  }

  /** A rule, ready for examples. */
  public record Subject(String id) {
    public RuleCase on(Example example) {
      return new RuleCase(id, example);
    }

    public RuleCase on(String key, String value) {
      return on(Example.of(key, value));
    }
  }

  public static Subject rule(String id) {
    return new Subject(id);
  }

  public List<Finding> findings() {
    return verdict.findings();
  }

  public Finding finding() {
    assertThat(findings()).hasSize(1);
    return findings().get(0);
  }

  /** The rule ran, knew every value that it needed, and found no fault. */
  public void findsNothing() {
    assertThat(findings()).isEmpty();
    assertThat(verdict.rulesRun())
        .as("rules run; not checked: %s", verdict.notChecked())
        .map(Rule::id)
        .contains(rule.id());
    assertThat(verdict.notChecked(Verdict.SkipCause.UNDECIDED)).isEmpty();
    assertThat(verdict.notChecked(Verdict.SkipCause.CRASHED)).isEmpty();
  }

  /** The example's release or distribution is outside the rule's scope. */
  public void doesNotApply() {
    assertThat(verdict.rulesRun()).isEmpty();
    assertThat(verdict.notChecked()).isEmpty();
  }

  /** The rule applies, but could not judge the example. */
  public void isNotChecked(String reason) {
    assertThat(findings()).isEmpty();
    assertThat(verdict.notChecked()).anySatisfy(item -> assertThat(item.reason()).contains(reason));
  }

  /** At least one finding, and all of this severity and property. */
  public RuleCase finds(Severity severity, String property) {
    assertThat(findings())
        .isNotEmpty()
        .allSatisfy(
            finding -> {
              assertThat(finding.severity()).isEqualTo(severity);
              assertThat(finding.property()).isEqualTo(property);
            });
    return this;
  }

  public RuleCase saying(String text) {
    assertThat(findings()).anySatisfy(finding -> assertThat(finding.message()).contains(text));
    return this;
  }

  public RuleCase withFix(Safety safety) {
    assertThat(findings())
        .isNotEmpty()
        .allSatisfy(finding -> assertThat(finding.fix().safety()).isEqualTo(safety));
    return this;
  }

  /**
   * After the verified fix, unsafe or not, the finding is gone and the edited roles read this
   * value; null means unset.
   */
  public RuleCase fixesTo(String key, String value) {
    Plan plan = new Planner(snapshot, example.settings(), id -> true).plan(List.of(rule));
    assertThat(plan.withheld()).isEmpty();
    Snapshot after = plan.draft().after();
    List<View> edited =
        plan.edits().stream()
            .filter(edit -> edit.property().equals(key))
            .flatMap(edit -> after.cluster().views(edit).stream())
            .toList();
    assertThat(edited)
        .as("views in which %s was edited", key)
        .isNotEmpty()
        .allSatisfy(view -> assertThat(view.isSet(key) ? view.raw(key) : null).isEqualTo(value));
    assertThat(Checks.run(after, List.of(rule), example.settings()).findings()).isEmpty();
    return this;
  }
}
