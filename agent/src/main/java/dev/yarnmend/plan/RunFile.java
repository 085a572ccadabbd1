package dev.yarnmend.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The stored form of a {@link Run}. */
final class RunFile {
  private static final String FORMAT = "yarnmend-journal";
  private static final int VERSION = 1;

  private RunFile() {}

  static String write(Run run, String target) {
    ObjectNode json = Json.stored(FORMAT, VERSION).put("target", target);
    json.setAll(run.toJson());
    json.put("staleBefore", run.staleBefore())
        .put("revisionBefore", run.revisionBefore())
        .put("revisionAfter", run.revisionAfter());
    if (run.status() == Run.Status.UNKNOWN) {
      // Release 0.1 would call a new status damage; as "started" it can still undo the run.
      json.put("status", Named.of(Run.Status.STARTED)).put("unknown", true);
    }
    write(run.changes(), json.putArray("changes"));
    write(run.interim(), json.putArray("interim"));
    return Json.write(json);
  }

  private static void write(List<Change> changes, ArrayNode array) {
    for (Change change : changes) {
      array
          .addObject()
          .put("place", change.place())
          .put("property", change.property())
          .put("from", change.from())
          .put("to", change.to())
          .put("removed", change.removed())
          .put("inserted", change.inserted())
          .put("offset", change.offset());
    }
  }

  private static List<Change> changesIn(JsonNode array) {
    List<Change> changes = new ArrayList<>();
    for (JsonNode change : array) {
      changes.add(
          Change.of(
              Json.required(change, "place"),
              Json.optional(change, "property"),
              Json.optional(change, "from"),
              Json.optional(change, "to"),
              Json.required(change, "removed"),
              Json.required(change, "inserted"),
              change.path("offset").asInt(-1)));
    }
    return changes;
  }

  static Run read(Path file) {
    JsonNode json = Json.readStored(file, FORMAT, VERSION);
    try {
      if (!json.path("changes").isArray() || !json.path("id").isInt()) {
        throw new Refusal("its 'id' or its 'changes' are missing");
      }
      List<Edit> edits = new ArrayList<>();
      json.path("edits").forEach(edit -> edits.add(Edit.fromJson(edit)));
      Set<Needs> needs = EnumSet.noneOf(Needs.class);
      Json.texts(json.path("needs"))
          .forEach(name -> needs.add(Named.parse(Needs.class, name, "need")));
      return Run.builder()
          .id(json.get("id").asInt())
          .time(Instant.parse(Json.required(json, "time")))
          .user(Json.required(json, "user"))
          .action(Named.parse(Run.Action.class, Json.required(json, "action"), "action"))
          .status(
              json.path("unknown").asBoolean()
                  ? Run.Status.UNKNOWN
                  : Named.parse(Run.Status.class, Json.required(json, "status"), "status"))
          .rules(Json.texts(json.path("rules")))
          .needs(needs)
          .edits(edits)
          .changes(changesIn(json.get("changes")))
          .interim(changesIn(json.path("interim")))
          .open(json.path("open").asBoolean())
          .undoes(json.hasNonNull("undoes") ? json.get("undoes").asInt() : null)
          .staleBefore(json.path("staleBefore").asBoolean())
          .revisionBefore(Json.optional(json, "revisionBefore"))
          .revisionAfter(Json.optional(json, "revisionAfter"))
          .build();
    } catch (Refusal | DateTimeException e) {
      throw new Refusal(file + " is damaged: " + e.getMessage(), e);
    }
  }
}
