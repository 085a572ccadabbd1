package dev.yarnmend.plan;

import dev.yarnmend.rules.Checker;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.folder.FolderSnapshot;
import java.util.List;

/** Checks a snapshot. */
public final class Checks {
  private Checks() {}

  public static Verdict run(Snapshot snapshot, List<Rule> rules, Settings settings) {
    return Checker.check(
        snapshot.cluster(),
        rules,
        settings,
        (edit, lower) ->
            snapshot
                .objection(edit)
                .ifPresent(objection -> lower.accept(objection.safety(), objection.reason())));
  }

  /** With the rules that the settings select. */
  public static Verdict run(Snapshot snapshot, Settings settings) {
    return run(snapshot, Rules.selectedBy(settings), settings);
  }

  /** An example's folder, in memory. */
  public static Snapshot read(Example example) {
    return FolderSnapshot.read(Example.FOLDER, example.source(), example.hints());
  }
}
