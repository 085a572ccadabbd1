package dev.yarnmend.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.target.Daemon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What one run of a rollout did, or with a dry run would do. */
public final class RolloutReport {
  /** How it ended. */
  public enum Ending {
    NOTHING,
    /** A dry run: the steps have not been taken. */
    PLANNED,
    DONE,
    /** On a plain folder: what is left is the operator's to restart. */
    MANUAL,
    /** Watch may not restart these roles, or not yet. */
    WAITING,
    /** Watch is in the middle of a rollout. */
    RUNNING,
    /** This run took no step. */
    REFUSED,
    /** The next run carries on. */
    STOPPED,
    /** A step failed, and the cluster is back on its old configuration. */
    UNDONE,
    /** A step failed, and an operator is needed. */
    HALTED
  }

  private final List<RolloutStep> steps = new ArrayList<>();
  private final List<RolloutStep> restored = new ArrayList<>();
  private final List<Integer> undone = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private Map<Daemon, String> leftAlone = Collections.emptyMap();
  private Ending ending = Ending.NOTHING;
  private String message = "";

  public void took(RolloutStep step) {
    steps.add(step);
  }

  /** Notes a step that brought roles back after an undo. */
  public void restored(RolloutStep step) {
    restored.add(step);
  }

  public void undid(int run) {
    undone.add(run);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** The stale roles that get no step, each with the reason. */
  public void leaveAlone(Map<Daemon, String> reasons) {
    leftAlone = reasons;
  }

  /** Sets the ending, with a clause that explains it. */
  public RolloutReport end(Ending how, String clause) {
    ending = how;
    message = Secrets.mask(clause);
    return this;
  }

  public Ending ending() {
    return ending;
  }

  public String message() {
    return message;
  }

  public boolean tookSteps() {
    return !steps.isEmpty() || !restored.isEmpty() || !undone.isEmpty();
  }

  public boolean succeeded() {
    return ending == Ending.NOTHING
        || ending == Ending.PLANNED
        || ending == Ending.DONE
        || ending == Ending.MANUAL;
  }

  public String toText() {
    List<String> lines = new ArrayList<>();
    for (RolloutStep step : steps) {
      lines.add(String.format(Locale.ROOT, "%3d. %s", lines.size() + 1, step));
    }
    undone.forEach(run -> lines.add("undone: run " + run));
    restored.forEach(step -> lines.add("brought back: " + step));
    Map<List<Object>, List<Daemon>> alike = new LinkedHashMap<>();
    leftAlone.forEach(
        (daemon, reason) ->
            alike
                .computeIfAbsent(Arrays.asList(reason, daemon.role()), key -> new ArrayList<>())
                .add(daemon));
    alike.forEach(
        (key, daemons) ->
            lines.add("left alone: " + RolloutStep.name(daemons) + ": " + key.get(0)));
    warnings.forEach(warning -> lines.add("warning: " + warning));
    lines.add(headline() + ": " + message + ".");
    return lines.stream().map(line -> Terminal.inert(line) + "\n").collect(Collectors.joining());
  }

  private String headline() {
    switch (ending) {
      case NOTHING:
        return "Nothing to restart";
      case MANUAL:
        return "Still to do";
      case PLANNED:
        return "Dry run";
      default:
        return "Restart " + Named.of(ending);
    }
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("outcome", Named.of(ending)).put("message", message);
    ArrayNode taken = json.putArray("steps");
    steps.forEach(step -> taken.add(step.toJson()));
    undone.forEach(json.putArray("undone")::add);
    ArrayNode back = json.putArray("restored");
    restored.forEach(step -> back.add(step.toJson()));
    ArrayNode alone = json.putArray("leftAlone");
    leftAlone.forEach(
        (daemon, reason) ->
            alone
                .addObject()
                .put("role", daemon.role().toString())
                .put("host", daemon.host())
                .put("reason", reason));
    json.set("warnings", Json.array(warnings));
    return json;
  }
}
