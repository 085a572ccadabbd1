package dev.yarnmend.rules;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Cluster;
import java.util.List;
import java.util.Map;

/** The outcome of a check. */
@AutoValue
public abstract class Verdict {
  /** A rule that could not do all its work. */
  @AutoValue
  public abstract static class NotChecked {
    public abstract String rule();

    public abstract String reason();

    static NotChecked of(String rule, String reason) {
      return new AutoValue_Verdict_NotChecked(rule, reason);
    }
  }

  public abstract Cluster cluster();

  /** The worst first. */
  public abstract List<Finding> findings();

  public abstract List<NotChecked> notChecked();

  /** The findings that the {@code ignore} setting suppressed, each with its reason. */
  public abstract Map<Finding, String> ignored();

  static Verdict of(
      Cluster cluster,
      List<Finding> findings,
      List<NotChecked> notChecked,
      Map<Finding, String> ignored) {
    return new AutoValue_Verdict(cluster, findings, notChecked, ignored);
  }

  public final int count(Severity severity) {
    return (int) findings().stream().filter(finding -> finding.severity() == severity).count();
  }
}
