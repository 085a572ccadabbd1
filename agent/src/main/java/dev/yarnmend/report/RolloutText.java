package dev.yarnmend.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.config.Json;
import dev.yarnmend.restart.RolloutResult;
import dev.yarnmend.restart.Step;
import dev.yarnmend.target.Daemon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A rollout's result as text and as JSON. */
@Internal
public final class RolloutText {
  private RolloutText() {}

  public static String of(RolloutResult result) {
    List<String> lines = new ArrayList<>();
    result
        .steps()
        .forEach(step -> lines.add(String.format(Locale.ROOT, "%3d. %s", lines.size() + 1, step)));
    result.undone().forEach(run -> lines.add("undone: run " + run));
    result.restored().forEach(step -> lines.add("brought back: " + step));
    Map<List<Object>, List<Daemon>> alike = new LinkedHashMap<>();
    result
        .leftAlone()
        .forEach(
            (daemon, reason) ->
                alike
                    .computeIfAbsent(Arrays.asList(reason, daemon.role()), key -> new ArrayList<>())
                    .add(daemon));
    alike.forEach(
        (key, daemons) -> lines.add("left alone: " + Step.name(daemons) + ": " + key.get(0)));
    result.warnings().forEach(warning -> lines.add("warning: " + warning));
    lines.add(headline(result.ending()) + ": " + result.message() + ".");
    return lines.stream().map(line -> Terminal.inert(line) + "\n").collect(Collectors.joining());
  }

  private static String headline(RolloutResult.Ending ending) {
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

  public static ObjectNode json(RolloutResult result) {
    ObjectNode json =
        Json.object().put("outcome", Named.of(result.ending())).put("message", result.message());
    add(result.steps(), json.putArray("steps"));
    result.undone().forEach(json.putArray("undone")::add);
    add(result.restored(), json.putArray("restored"));
    ArrayNode alone = json.putArray("leftAlone");
    result
        .leftAlone()
        .forEach(
            (daemon, reason) ->
                alone
                    .addObject()
                    .put("role", daemon.role().toString())
                    .put("host", daemon.host())
                    .put("reason", reason));
    return json.set("warnings", Json.array(result.warnings()));
  }

  private static void add(List<Step> steps, ArrayNode array) {
    for (Step step : steps) {
      array
          .addObject()
          .put("action", step.action().toString())
          .put("role", step.role().toString())
          .put("remark", step.remark().isEmpty() ? null : step.remark())
          .set("hosts", Json.array(step.hosts()));
    }
  }
}
