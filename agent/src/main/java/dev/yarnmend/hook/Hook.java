package dev.yarnmend.hook;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.RunText;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.LockHeld;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The engine on the configuration of one starting daemon: safe fixes of the listed rules, each one
 * logged.
 */
public final class Hook {
  private final Settings settings;
  private final Consumer<String> log;

  public Hook(Settings settings, Consumer<String> log) {
    this.settings = settings;
    this.log = log;
  }

  /**
   * Under a manager there is no journal: the edits last for one start, and holds arrive as a
   * setting.
   */
  public void run(Target target, boolean underManager) {
    if (settings.is(Setting.HOOK_MODE, "off")) {
      return;
    }
    Journal journal = underManager ? null : Journal.of(target, settings);
    List<Rule> rules = rules(journal, log);
    Snapshot snapshot = target.read();
    snapshot
        .cluster()
        .problems()
        .forEach(
            problem -> log.accept("cannot read " + problem.origin() + ": " + problem.detail()));
    // Most starts have nothing to fix, and should need neither the lock nor a right to write.
    List<Finding> findings = Checks.run(snapshot, rules, settings).findings();
    if (settings.is(Setting.HOOK_MODE, "report")
        || findings.stream().noneMatch(finding -> finding.fix().safety() == Safety.SAFE)) {
      findings.forEach(this::logLeft);
      log.accept("checked " + target.id() + "; nothing changed");
      return;
    }
    try (Target.Lock lock = awaitLock(target)) {
      // Whoever held the lock may have repaired the files, or undone a fix.
      rules = rules(journal, repeated -> {});
      Plan plan = new Planner(target.read(), settings, rule -> false).plan(rules);
      if (!plan.isEmpty() && journal == null) {
        plan.draft().write("yarnmend hook");
      } else if (!plan.isEmpty() && journal != null) {
        new Mender(target, journal).apply(plan, Run.Action.HOOK);
      }
      plan.withheld()
          .forEach((rule, reason) -> log.accept("withheld " + rule + ", since " + reason));
      Checks.run(plan.draft().after(), rules, settings).findings().forEach(this::logLeft);
      logEdits(plan, underManager);
      log.accept(
          "checked "
              + target.id()
              + "; "
              + (plan.isEmpty() ? "nothing changed" : Lists.count(plan.edits().size(), "edit")));
    }
  }

  /** Daemons that share a folder start together, and each must wait until it is repaired. */
  private Target.Lock awaitLock(Target target) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(settings.number(Setting.HOOK_TIMEOUT));
    while (true) {
      try {
        return target.lock();
      } catch (LockHeld held) {
        if (System.nanoTime() - end > 0) {
          throw held;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
      }
    }
  }

  private List<Rule> rules(@Nullable Journal journal, Consumer<String> log) {
    Set<String> held = new TreeSet<>(settings.list(Setting.HOOK_HOLD));
    if (journal != null) {
      held.addAll(journal.held());
    }
    List<Rule> rules = Rules.named(settings.list(Setting.HOOK_RULES), Setting.HOOK_RULES);
    if (!settings.list(Setting.RULE).isEmpty()) {
      Rules.named(settings.list(Setting.RULE), Setting.RULE);
      rules.removeIf(rule -> !settings.list(Setting.RULE).contains(rule.id()));
    }
    if (rules.removeIf(rule -> held.contains(rule.id()))) {
      log.accept("on hold since an undo: " + String.join(", ", held));
    }
    return rules;
  }

  private void logLeft(Finding finding) {
    log.accept(
        "not fixed: " + finding.severity() + "[" + finding.rule() + "]: " + finding.message());
  }

  private void logEdits(Plan plan, boolean underManager) {
    for (Edit edit : plan.edits()) {
      List<Finding> causes =
          plan.fixed().stream()
              .filter(
                  finding ->
                      finding.fix().edits().stream()
                          .anyMatch(own -> own.property().equals(edit.property())))
              .collect(Collectors.toList());
      log.accept(
          "fixed "
              + causes.stream().map(Finding::rule).distinct().collect(Collectors.joining(", "))
              + ": "
              + RunText.of(edit));
      causes.stream()
          .flatMap(finding -> finding.notes().stream())
          .distinct()
          .forEach(note -> log.accept("note: " + note));
    }
    if (underManager && !plan.isEmpty()) {
      log.accept(
          "the manager does not see these edits, and they last for this start only; make them"
              + " durable with Apply Fixes");
    } else {
      plan.draft().warnings().forEach(warning -> log.accept("warning: " + warning));
    }
  }
}
