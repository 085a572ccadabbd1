package dev.yarnmend.app;

import static java.util.stream.Collectors.toList;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Notice;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.target.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The values that {@code set} and {@code auto-queue-creation} ask for, and that are not in place.
 */
final class UnmetSettings {
  private final Snapshot snapshot;
  private final List<Finding> findings;

  UnmetSettings(Inspector inspector, Snapshot snapshot) {
    this.snapshot = snapshot;
    this.findings =
        inspector
            .check(
                snapshot,
                inspector
                    .rules()
                    .named(
                        Arrays.asList("property-differs", "auto-queue-creation-differs"),
                        Setting.RULE))
            .findings();
  }

  /**
   * The snapshot with those values. Nothing is verified, so that a bad one can be looked at too.
   */
  Snapshot applied(Consumer<Notice> tell) {
    List<Edit> edits = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding.fix().edits().isEmpty()) {
        throw new Refusal(finding.message());
      }
      edits.addAll(finding.fix().edits());
    }
    if (edits.isEmpty()) {
      return snapshot;
    }
    tell.accept(
        Notice.warning(
            "this is shown with the values that the settings give "
                + Lists.prose(edits.stream().map(Edit::property).distinct().collect(toList()))
                + ", which are not in place"));
    return snapshot.edit(Edit.merge(edits)).after();
  }

  /** For a command that passes over them. */
  List<Notice> passedOver() {
    return findings.stream()
        .map(
            finding ->
                Notice.warning("this command does not apply the setting for " + finding.property()))
        .collect(toList());
  }
}
