package dev.yarnmend.plan;

import dev.yarnmend.rules.RuleSet;
import dev.yarnmend.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Release 0.1's name for {@link PlanApplier}.
 *
 * @deprecated use that
 */
@Deprecated
public final class Mender {
  private final PlanApplier applier;
  private final JournalReview review;

  public Mender(Target target, Journal journal) {
    applier = new PlanApplier(target, journal, RuleSet.builtIn());
    review = new JournalReview(target, journal);
  }

  public Run apply(Plan plan, Run.Action action) {
    return applier.apply(plan, action);
  }

  public Run undoable(@Nullable Integer id) {
    return applier.undoable(id);
  }

  public Run undo(Run original) {
    return applier.undo(original);
  }

  public List<String> unfinished() {
    return review.unfinished();
  }

  public List<String> settle() {
    return review.settle();
  }
}
