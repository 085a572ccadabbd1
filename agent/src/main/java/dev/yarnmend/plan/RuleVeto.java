package dev.yarnmend.plan;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.rules.Checker;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.rules.Verdict.NotChecked;
import dev.yarnmend.rules.Verdict.SkipCause;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks every rule about the result of a change. The settings {@code rule} and {@code ignore} choose
 * what is reported, and have no say here; only {@code allow-new-errors} overrules a rule.
 */
final class RuleVeto {
  private final Cluster before;
  private final List<Rule> rules;
  private final Settings settings;
  private @Nullable Verdict baseline;
  private @Nullable Map<List<String>, List<Finding>> oldErrors;

  RuleVeto(Cluster before, List<Rule> rules, Settings settings) {
    this.before = before;
    this.settings = settings.without(Setting.IGNORE);
    this.rules = new ArrayList<>(rules);
    this.rules.removeIf(rule -> settings.list(Setting.ALLOW_NEW_ERRORS).contains(rule.id()));
  }

  /** Throws a {@link Refusal} if a rule finds a new error, crashes, or cannot judge the edits. */
  void requireApproval(List<Edit> edits, Cluster after) {
    Verdict verdict = judge(after, rules);
    for (Finding finding : verdict.findings()) {
      if (finding.severity() == Severity.ERROR && !isOld(finding)) {
        throw refusal(
            "it would cause a new error"
                + (after.facts().hadoopAssumed()
                    ? " on Hadoop " + after.facts().hadoop() + ", which is assumed without --hadoop"
                    : "")
                + ", "
                + finding.rule()
                + ": "
                + finding.message(),
            finding.rule());
      }
    }
    for (NotChecked item : verdict.notChecked()) {
      if (item.cause() == SkipCause.CRASHED
          || (item.cause() == SkipCause.UNDECIDED
              && (!baseline().notChecked().contains(item)
                  || concerns(item.rule(), edits, after)))) {
        throw refusal(
            item.rule() + " cannot judge the result, since " + item.reason(), item.rule());
      }
    }
  }

  private static Refusal refusal(String reason, String rule) {
    return Refusal.unsafe(reason + "; allow-new-errors=" + rule + " consents to that");
  }

  /**
   * An error is old if it has the subject or the message of one from before. One that spreads to
   * another role, or now stops a daemon, is a new one.
   */
  private boolean isOld(Finding error) {
    if (oldErrors == null) {
      oldErrors =
          baseline().findings().stream()
              .filter(old -> old.severity() == Severity.ERROR)
              .collect(Collectors.groupingBy(RuleVeto::place));
    }
    List<Finding> same = oldErrors.getOrDefault(place(error), Collections.emptyList());
    return error.roles().stream()
        .allMatch(
            role ->
                same.stream()
                    .anyMatch(
                        old ->
                            (old.subject().equals(error.subject())
                                    || old.message().equals(error.message()))
                                && old.roles().contains(role)
                                && (old.stopsDaemon() || !error.stopsDaemon())));
  }

  private static List<String> place(Finding finding) {
    return Arrays.asList(finding.rule(), finding.property(), finding.group());
  }

  /** Whether a rule that gave up would have read an edited key, had it been able to go on. */
  private boolean concerns(String id, List<Edit> edits, Cluster after) {
    Set<String> asked = new HashSet<>();
    List<View> probes = new ArrayList<>();
    for (View view : after.views()) {
      View probe = view;
      for (ConfigFile file : ConfigFile.values()) {
        probe = view.has(file) ? probe.with(file, view.layer(file).probe(asked)) : probe;
      }
      probes.add(probe);
    }
    judge(
        after.toBuilder().views(probes).build(),
        rules.stream().filter(rule -> rule.id().equals(id)).collect(Collectors.toList()));
    return edits.stream().anyMatch(edit -> asked.contains(edit.property()));
  }

  private Verdict baseline() {
    if (baseline == null) {
      baseline = judge(before, rules);
    }
    return baseline;
  }

  /** A report softens an error that rests on an assumed version. A write must not pass for that. */
  private Verdict judge(Cluster cluster, List<Rule> judges) {
    return Checker.check(
        cluster.toBuilder()
            .evidence(before.evidence())
            .facts(cluster.facts().takenAsKnown())
            .build(),
        judges,
        settings,
        (edit, lower) -> {});
  }
}
