package dev.yarnmend.report;

import com.google.auto.value.AutoValue;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.Run;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a check or a fix has to report, in whichever format. */
@AutoValue
public abstract class Outcome {
  /** The target's id. */
  public abstract String target();

  /** The findings that stand: after the write, if there was one. */
  public abstract Verdict verdict();

  /** Null for a check. */
  public abstract @Nullable Plan plan();

  /** The journal's entry, if the plan was written. */
  public abstract @Nullable Run run();

  /** What else the operator should know. */
  public abstract List<String> warnings();

  public static Outcome of(
      String target,
      Verdict verdict,
      @Nullable Plan plan,
      @Nullable Run run,
      List<String> warnings) {
    return new AutoValue_Outcome(target, verdict, plan, run, warnings);
  }

  /** The facts by name, as text. */
  final Map<String, String> facts() {
    Cluster cluster = verdict().cluster();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("hadoop", cluster.facts().hadoop().toString());
    facts.put("distribution", cluster.facts().distribution().toString());
    if (cluster.facts().java() != null) {
      facts.put("java", String.valueOf(cluster.facts().java()));
    }
    facts.put(
        "roles",
        cluster.roles().size() == Role.values().length ? "all" : Lists.prose(cluster.roles()));
    return facts;
  }

  /** The verdict in a few words, such as {@code 1 error and 2 notes}; empty without findings. */
  final String tally() {
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      if (verdict().count(severity) > 0) {
        counts.add(Lists.count(verdict().count(severity), severity.toString()));
      }
    }
    return Lists.prose(counts);
  }

  /** The rules that could not do all their work, by reason. */
  final Map<String, List<String>> notChecked() {
    return verdict().notChecked().stream()
        .collect(
            Collectors.groupingBy(
                Verdict.NotChecked::reason,
                LinkedHashMap::new,
                Collectors.mapping(Verdict.NotChecked::rule, Collectors.toList())));
  }
}
