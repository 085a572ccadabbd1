package dev.yarnmend.restart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Secrets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the journal knows of rollouts: the one under way, and what the last one left behind. It is
 * saved before each command and after it.
 */
final class Ledger {
  static final String FORMAT = "yarnmend-rollout";
  static final int VERSION = 1;

  /** Where the latest rollout stands. */
  enum Phase {
    SETTLED,
    FORWARD,
    UNDOING,
    RESTORING
  }

  /** What a role that is stale at {@link #revision} still needs. */
  enum Mark {
    /** Nothing: it has had its restart or deployment. */
    DONE,
    /** Nothing: the change is live without its restart, or was undone. */
    SPARED,
    /** What the manager says, once it is back in service. */
    OWED;

    static Mark after(Needs action) {
      return action == Needs.REFRESH ? SPARED : DONE;
    }
  }

  /** A command that may have been sent, and whose roles have not been found healthy. */
  static final class Attempt {
    final Needs action;

    /** For each role by id, when its process had started: see {@link Health#started}. */
    final Map<String, Long> started = new LinkedHashMap<>();

    /** The nodes that may come back unhealthy, because they were. */
    final Set<String> unhealthy = new LinkedHashSet<>();

    /** How many nodes the ResourceManager had. */
    int nodes;

    /** The manager's id for it; empty if it ended at once, and null until it is acknowledged. */
    @Nullable String command;

    Attempt(Needs action) {
      this.action = action;
    }
  }

  Phase phase = Phase.SETTLED;

  /** Why the phase cannot go on without an operator; empty if it can. */
  String halt = "";

  /** Why the latest rollout failed; empty if it has not. */
  String cause = "";

  /** The configuration that the marks are for. */
  String revision = "";

  /** A revision at which all staleness was accounted for by marks; empty if there is none. */
  String accountedRevision = "";

  /** The last of the journal's runs that no rollout need concern itself with. */
  int settledRun;

  /** The journal's runs that are being made live. */
  final List<Integer> runs = new ArrayList<>();

  /** Whether the operator consented to other people's edits going live with ours. */
  boolean foreign;

  /** Whether other people have edited since, so that bringing roles back would activate that. */
  boolean overtaken;

  final Map<String, Mark> marks = new LinkedHashMap<>();

  /** The roles that have the new configuration, with what gave it to them. */
  final Map<String, Needs> touched = new LinkedHashMap<>();

  /** The roles of the step that failed, until they are healthy again. */
  final Set<String> failed = new LinkedHashSet<>();

  @Nullable Attempt attempt;

  /** When watch began its latest rollouts. */
  final List<Instant> automaticStarts = new ArrayList<>();

  boolean isRollingBack() {
    return phase == Phase.UNDOING || phase == Phase.RESTORING;
  }

  /** Moves on to another configuration, for which only a debt still stands. */
  void moveTo(String newRevision) {
    if (!newRevision.equals(revision)) {
      revision = newRevision;
      marks.values().removeIf(mark -> mark != Mark.OWED);
    }
  }

  /** Ends the rollout, and with it all concern for the journal's runs up to this one. */
  void settle(int lastRun, boolean accounted) {
    phase = Phase.SETTLED;
    settledRun = Math.max(settledRun, lastRun);
    accountedRevision =
        accounted && (marks.containsValue(Mark.SPARED) || marks.containsValue(Mark.OWED))
            ? revision
            : "";
    halt = "";
    foreign = false;
    overtaken = false;
    runs.clear();
    touched.clear();
    failed.clear();
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.stored(FORMAT, VERSION)
            .put("phase", Named.of(phase))
            .put("halt", Secrets.mask(halt))
            .put("cause", Secrets.mask(cause))
            .put("revision", revision)
            .put("accountedRevision", accountedRevision)
            .put("settledRun", settledRun)
            .put("foreign", foreign)
            .put("overtaken", overtaken);
    runs.forEach(json.putArray("runs")::add);
    json.set("automaticStarts", Json.array(automaticStarts));
    json.set("failed", Json.array(failed));
    if (attempt != null) {
      ObjectNode step =
          json.putObject("attempt")
              .put("action", Named.of(attempt.action))
              .put("command", attempt.command)
              .put("nodes", attempt.nodes);
      step.set("unhealthy", Json.array(attempt.unhealthy));
      attempt.started.forEach(step.putObject("started")::put);
    }
    write(marks, Mark.values(), json.putObject("marks"));
    write(touched, Needs.values(), json.putObject("touched"));
    return json;
  }

  private static <E extends Enum<E>> void write(Map<String, E> roles, E[] kinds, ObjectNode json) {
    for (E kind : kinds) {
      ArrayNode ids = json.putArray(Named.of(kind));
      roles.entrySet().stream()
          .filter(role -> role.getValue() == kind)
          .forEach(role -> ids.add(role.getKey()));
    }
  }

  static Ledger fromJson(JsonNode json) {
    Ledger ledger = new Ledger();
    ledger.phase = Named.parse(Phase.class, Json.required(json, "phase"), "phase");
    ledger.halt = json.path("halt").asText();
    ledger.cause = json.path("cause").asText();
    ledger.revision = Json.required(json, "revision");
    ledger.accountedRevision = json.path("accountedRevision").asText();
    ledger.settledRun = json.path("settledRun").asInt();
    ledger.foreign = json.path("foreign").asBoolean();
    ledger.overtaken = json.path("overtaken").asBoolean();
    json.path("runs").forEach(run -> ledger.runs.add(run.asInt()));
    json.path("automaticStarts")
        .forEach(time -> ledger.automaticStarts.add(Instant.parse(time.asText())));
    ledger.failed.addAll(Json.texts(json.path("failed")));
    JsonNode step = json.path("attempt");
    if (step.isObject()) {
      Attempt attempt =
          new Attempt(Named.parse(Needs.class, Json.required(step, "action"), "action"));
      attempt.command = Json.optional(step, "command");
      attempt.nodes = step.path("nodes").asInt();
      attempt.unhealthy.addAll(Json.texts(step.path("unhealthy")));
      step.path("started")
          .properties()
          .forEach(role -> attempt.started.put(role.getKey(), role.getValue().asLong()));
      ledger.attempt = attempt;
    }
    read(json.path("marks"), Mark.values(), ledger.marks);
    read(json.path("touched"), Needs.values(), ledger.touched);
    return ledger;
  }

  private static <E extends Enum<E>> void read(JsonNode json, E[] kinds, Map<String, E> roles) {
    for (E kind : kinds) {
      json.path(Named.of(kind)).forEach(id -> roles.put(id.asText(), kind));
    }
  }
}
