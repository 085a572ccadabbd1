package dev.yarnmend.plan;

import dev.yarnmend.connector.folder.FolderSnapshot;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import java.util.List;

/** Checks a snapshot with given rules alone, as for the example on a rule's page. */
public final class Checks {
  private Checks() {}

  public static Verdict run(Snapshot snapshot, List<Rule> rules, Settings settings) {
    return Inspector.builtIn(settings).check(snapshot, rules);
  }

  /**
   * @deprecated use {@link Inspector#check}, which knows more than the built-in rules
   */
  @Deprecated
  public static Verdict run(Snapshot snapshot, Settings settings) {
    return Inspector.builtIn(settings).check(snapshot);
  }

  /** An example's folder, in memory. */
  public static Snapshot read(Example example) {
    return FolderSnapshot.read(Example.FOLDER, example.source(), example.hints());
  }
}
