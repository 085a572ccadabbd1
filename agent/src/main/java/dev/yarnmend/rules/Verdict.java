package dev.yarnmend.rules;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Cluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The outcome of a check. */
@AutoValue
public abstract class Verdict {
  /** Why a rule could not do all its work. */
  public enum SkipCause {
    /** The target lacks a role, a file or a fact that the rule needs. */
    NOT_AT_HAND,
    /** The rule looks at a worker, and {@code --on-host} was not given. */
    NEEDS_HOST,
    /** The rule applies, but a value that it needs is hidden, unreadable or has no expansion. */
    UNDECIDED,
    /** A bug in the rule. */
    CRASHED
  }

  /** A rule that could not do all its work. */
  @AutoValue
  public abstract static class NotChecked {
    public abstract String rule();

    public abstract String reason();

    public abstract SkipCause cause();

    static NotChecked of(String rule, String reason, SkipCause cause) {
      return new AutoValue_Verdict_NotChecked(rule, reason, cause);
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

  public final List<NotChecked> notChecked(SkipCause cause) {
    return notChecked().stream().filter(item -> item.cause() == cause).collect(Collectors.toList());
  }
}
