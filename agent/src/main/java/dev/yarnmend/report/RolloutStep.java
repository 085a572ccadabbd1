package dev.yarnmend.report;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.restart.Step;
import dev.yarnmend.target.Daemon;
import java.util.List;

/**
 * Release 0.1's name for a {@link Step}.
 *
 * @deprecated use {@link Step}
 */
@Deprecated
@AutoValue
public abstract class RolloutStep {
  public abstract Needs action();

  public abstract List<Daemon> daemons();

  public abstract String remark();

  public static RolloutStep of(Needs action, List<Daemon> daemons, String remark) {
    return new AutoValue_RolloutStep(action, daemons, remark);
  }

  public final Role role() {
    return step().role();
  }

  public static String name(List<Daemon> daemons) {
    return Step.name(daemons);
  }

  final Step step() {
    return Step.of(action(), daemons(), remark());
  }

  @Override
  public final String toString() {
    return step().toString();
  }
}
