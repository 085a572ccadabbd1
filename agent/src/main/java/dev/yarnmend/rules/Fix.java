package dev.yarnmend.rules;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Safety;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cure for a finding: edits, or for a manual one only words. */
@AutoValue
public abstract class Fix {
  public abstract Safety safety();

  /** What to do, as an instruction without a full stop. */
  public abstract String title();

  /** Why it is not safe; empty for a safe fix. */
  public abstract String risk();

  public abstract Needs needs();

  /** A manual fix may have edits too, for the operator to make. */
  public abstract List<Edit> edits();

  public static Fix safe(String title, Edit... edits) {
    return of(Safety.SAFE, title, "", Arrays.asList(edits));
  }

  public static Fix unsafe(String title, String risk, Edit... edits) {
    return of(Safety.UNSAFE, title, risk, Arrays.asList(edits));
  }

  /** Safe where there is no risk, and otherwise unsafe. */
  public static Fix safeUnless(@Nullable String risk, String title, Edit... edits) {
    return risk == null ? safe(title, edits) : unsafe(title, risk, edits);
  }

  public static Fix manual(String steps) {
    return of(Safety.MANUAL, steps, "", Collections.emptyList());
  }

  public static Fix of(Safety safety, String title, String risk, List<Edit> edits) {
    Needs needs = edits.stream().map(Needs::of).reduce(Needs.NOTHING, Needs::max);
    return new AutoValue_Fix(
        safety, title, safety == Safety.SAFE ? "" : risk, needs, Edit.merge(edits));
  }

  /**
   * For a fix that needs other than its edits suggest, such as a queue change that a refresh
   * refuses.
   */
  public final Fix needing(Needs needs) {
    return new AutoValue_Fix(safety(), title(), risk(), needs, edits());
  }

  final Fix lowered(Safety safety, String reason) {
    return safety.compareTo(safety()) <= 0
        ? this
        : new AutoValue_Fix(safety, title(), reason, needs(), edits());
  }

  final Fix withEdits(List<Edit> edits) {
    return new AutoValue_Fix(safety(), title(), risk(), needs(), edits);
  }

  /** The same cure for another role as well. */
  final Fix join(Fix other) {
    List<Edit> all = new ArrayList<>(edits());
    all.addAll(other.edits());
    return lowered(other.safety(), other.risk())
        .withEdits(Edit.merge(all))
        .needing(needs().max(other.needs()));
  }
}
