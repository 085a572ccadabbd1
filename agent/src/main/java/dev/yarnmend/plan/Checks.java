package dev.yarnmend.plan;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.rules.Checker;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.folder.FolderSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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

  /**
   * For a command that shows a configuration: the snapshot as {@code set} and {@code
   * auto-queue-creation} would leave it. Nothing is verified, so that a bad value can be looked at
   * too.
   */
  public static Snapshot withSettings(Snapshot snapshot, Settings settings, Consumer<String> warn) {
    List<Edit> edits = new ArrayList<>();
    for (Finding finding : unmetSettings(snapshot, settings)) {
      if (finding.fix().edits().isEmpty()) {
        throw new Refusal(finding.message());
      }
      edits.addAll(finding.fix().edits());
    }
    if (edits.isEmpty()) {
      return snapshot;
    }
    warn.accept(
        "this is shown with the values that the settings give "
            + Lists.prose(
                edits.stream().map(Edit::property).distinct().collect(Collectors.toList()))
            + ", which are not in place");
    return snapshot.edit(Edit.merge(edits)).after();
  }

  /**
   * For a command that passes over {@code set} and {@code auto-queue-creation}: says so where it
   * matters.
   */
  public static void warnOfUnmetSettings(
      Snapshot snapshot, Settings settings, Consumer<String> warn) {
    unmetSettings(snapshot, settings)
        .forEach(
            finding ->
                warn.accept("this command does not apply the setting for " + finding.property()));
  }

  private static List<Finding> unmetSettings(Snapshot snapshot, Settings settings) {
    return run(
            snapshot,
            Rules.named(
                Arrays.asList("property-differs", "auto-queue-creation-differs"), Setting.RULE),
            settings)
        .findings();
  }
}
