package dev.yarnmend.plan;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Turns findings into a verified plan. Fixes that touch the same key take turns, each seeing the
 * other's result, until no fix is left; a value that keeps coming back is a collision.
 */
public final class Planner {
  private static final int MAX_PASSES = 100;

  private final Snapshot start;
  private final Inspector inspector;
  private final Predicate<Finding> wanted;
  private final Verifier verifier;

  /**
   * @deprecated use the form that takes an {@link Inspector}
   */
  @Deprecated
  public Planner(Snapshot start, Settings settings, Predicate<String> takesUnsafe) {
    this(start, Inspector.builtIn(settings), takesUnsafe);
  }

  /** Unsafe fixes are taken where {@code takesUnsafe} accepts the rule's id. */
  public Planner(Snapshot start, Inspector inspector, Predicate<String> takesUnsafe) {
    this.start = start;
    this.inspector = inspector;
    this.wanted =
        finding ->
            !finding.fix().edits().isEmpty()
                && (finding.fix().safety() == Safety.SAFE
                    || (finding.fix().safety() == Safety.UNSAFE
                        && takesUnsafe.test(finding.rule())));
    this.verifier = new Verifier(start, inspector);
  }

  /** The plan of a {@code fix}: it refuses altogether where a setting cannot be honoured. */
  public static Plan forFix(Snapshot snapshot, Inspector inspector, boolean unsafe) {
    Settings settings = inspector.settings();
    List<Rule> rules = inspector.rules().selectedBy(settings);
    Plan plan =
        new Planner(
                snapshot,
                inspector,
                rule -> unsafe || settings.list(Setting.ALLOW_UNSAFE).contains(rule))
            .plan(rules);
    for (Finding finding :
        inspector
            .check(
                plan.draft().after(),
                rules.stream()
                    .filter(rule -> rule.scope().servesSetting())
                    .collect(Collectors.toList()))
            .findings()) {
      String reason =
          finding.refusesSetting() ? finding.message() : plan.withheld().get(finding.rule());
      if (reason != null) {
        throw Refusal.unsafe(
            "nothing was changed, because " + finding.rule() + " is refused: " + reason);
      }
    }
    return plan;
  }

  /**
   * @deprecated use the form that takes an {@link Inspector}
   */
  @Deprecated
  public static Plan forFix(Snapshot snapshot, Settings settings, boolean unsafe) {
    return forFix(snapshot, Inspector.builtIn(settings), unsafe);
  }

  /** A plan with every fix of these rules that verifies; the others are listed as withheld. */
  public Plan plan(List<Rule> rules) {
    try {
      return attempt(rules, Collections.emptyMap());
    } catch (Refusal someFixFails) {
      return withoutCulprits(rules);
    }
  }

  /**
   * Finds the rules whose fixes fail, by adding rules one at a time. Those that carry out a setting
   * come last. There are two rounds, since a fix may pass only beside another.
   */
  private Plan withoutCulprits(List<Rule> rules) {
    List<Rule> pending = new ArrayList<>(rules);
    pending.sort(Comparator.comparing(rule -> rule.scope().servesSetting()));
    Set<String> active =
        inspector.check(start, rules).findings().stream()
            .filter(wanted)
            .map(Finding::rule)
            .collect(Collectors.toSet());
    List<Rule> accepted =
        pending.stream().filter(rule -> !active.contains(rule.id())).collect(Collectors.toList());
    pending.removeAll(accepted);
    Map<String, String> withheld = new LinkedHashMap<>();
    for (int round = 0; round < 2; round++) {
      for (Rule rule : new ArrayList<>(pending)) {
        accepted.add(rule);
        try {
          attempt(accepted, withheld);
          pending.remove(rule);
          withheld.remove(rule.id());
        } catch (Refusal e) {
          accepted.remove(rule);
          withheld.put(rule.id(), Secrets.mask(e.reason()));
        }
      }
    }
    return attempt(accepted, withheld);
  }

  private Plan attempt(List<Rule> rules, Map<String, String> withheld) {
    Map<List<String>, Finding> fixed = new LinkedHashMap<>();
    Map<List<Object>, Integer> tried = new HashMap<>();
    List<Edit> applied = new ArrayList<>();
    Snapshot current = start;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      List<Edit> edits = new ArrayList<>();
      for (Finding finding : disjoint(inspector.check(current, rules).findings())) {
        for (Edit edit : finding.fix().edits()) {
          if (tried.getOrDefault(Arrays.asList(edit, finding.rule()), pass) < pass) {
            throw collision(edit, finding, fixed.values());
          }
          tried.put(Arrays.asList(edit, finding.rule()), pass);
          edits.add(edit);
        }
        fixed.putIfAbsent(finding.identity(), finding);
      }
      if (edits.isEmpty()) {
        return finish(rules, net(applied, current), new ArrayList<>(fixed.values()), withheld);
      }
      applied.addAll(edits);
      current = current.edit(Edit.merge(edits)).after();
    }
    throw Refusal.unsafe("the fixes were still changing values after " + MAX_PASSES + " passes");
  }

  private static Refusal collision(Edit edit, Finding finding, Collection<Finding> fixed) {
    Set<String> others = new TreeSet<>();
    for (Finding other : fixed) {
      if (!other.rule().equals(finding.rule())
          && other.fix().edits().stream()
              .anyMatch(theirs -> theirs.property().equals(edit.property()))) {
        others.add(other.rule());
      }
    }
    return Refusal.unsafe(
        others.isEmpty()
            ? "writing " + edit.property() + " does not settle the finding"
            : "the fixes of "
                + finding.rule()
                + " and "
                + Lists.prose(others)
                + " collide on "
                + edit.property());
  }

  /** The wanted findings that can be fixed in one pass: no two give a key different values. */
  private List<Finding> disjoint(List<Finding> findings) {
    Map<List<Object>, Optional<String>> claimed = new HashMap<>();
    List<Finding> chosen = new ArrayList<>();
    for (Finding finding : findings) {
      List<Edit> edits = finding.fix().edits();
      if (wanted.test(finding)
          && edits.stream()
              .allMatch(
                  edit ->
                      claimed
                          .getOrDefault(slot(edit), Optional.ofNullable(edit.to()))
                          .equals(Optional.ofNullable(edit.to())))) {
        edits.forEach(edit -> claimed.put(slot(edit), Optional.ofNullable(edit.to())));
        chosen.add(finding);
      }
    }
    return chosen;
  }

  private static List<Object> slot(Edit edit) {
    return Arrays.asList(edit.file(), edit.property(), edit.group());
  }

  /** For each key that was touched, one edit from its first value to its last. */
  private List<Edit> net(List<Edit> applied, Snapshot last) {
    Set<Edit> net = new LinkedHashSet<>();
    for (Edit edit : applied) {
      for (View before : start.cluster().views(edit)) {
        for (View after : last.cluster().views(edit)) {
          Edit whole =
              before.edit(
                  edit.file(),
                  edit.property(),
                  Verifier.written(after, edit.file(), edit.property()));
          if (after.role() == before.role() && !Objects.equals(whole.from(), whole.to())) {
            net.add(whole);
          }
        }
      }
    }
    return Edit.merge(net);
  }

  private Plan finish(
      List<Rule> rules, List<Edit> edits, List<Finding> fixed, Map<String, String> withheld) {
    Draft draft = start.edit(edits);
    if (!fixed.isEmpty()) {
      verifier.verify(edits, draft);
      for (Finding left : inspector.check(draft.after(), rules).findings()) {
        if (wanted.test(left)) {
          throw Refusal.unsafe(
              "after the edits, " + left.rule() + " would still find that " + left.message());
        }
      }
    }
    Set<Needs> needs = EnumSet.noneOf(Needs.class);
    for (Finding finding : fixed) {
      needs.addAll(Needs.withDeployment(finding.fix().needs(), finding.fix().edits()));
    }
    return Plan.of(
        edits,
        fixed.stream().map(Finding::rule).collect(Collectors.toCollection(LinkedHashSet::new)),
        needs,
        fixed,
        withheld,
        draft,
        start.cluster());
  }
}
