package dev.yarnmend.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Objection;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A plan as a file: for a change ticket, and to be applied later exactly as approved. */
public final class SavedPlan {
  private static final String FORMAT = "yarnmend-plan";
  private static final int VERSION = 1;

  private final Path file;
  private final JsonNode json;

  private SavedPlan(Path file, JsonNode json) {
    this.file = file;
    this.json = json;
  }

  public static void save(Plan plan, Target target, Path file) {
    Facts facts = plan.draft().after().cluster().facts();
    ObjectNode json = Json.stored(FORMAT, VERSION).put("target", target.id());
    json.put("hadoop", facts.hadoopAssumed() ? null : facts.hadoop().toString())
        .put("distribution", facts.distribution().toString());
    json.set("rules", Json.array(plan.rules()));
    json.set("needs", Json.array(plan.needs()));
    ArrayNode edits = json.putArray("edits");
    plan.edits().forEach(edit -> edits.add(edit.toJson()));
    try {
      Files.write(file, Json.write(json).getBytes(UTF_8));
    } catch (IOException e) {
      throw Refusal.of("write " + file, e);
    }
  }

  public static SavedPlan read(Path file) {
    return new SavedPlan(file, Json.readStored(file, FORMAT, VERSION));
  }

  /** The facts under which the plan was made, unless the operator gives others. */
  public Hints factsUnder(Hints given) {
    Hints.Builder hints = given.toBuilder();
    if (given.hadoop() == null && json.hasNonNull("hadoop")) {
      hints.option("hadoop", json.get("hadoop").asText());
    }
    if (given.distribution() == null && json.hasNonNull("distribution")) {
      hints.option("distribution", json.get("distribution").asText());
    }
    return hints.build();
  }

  /**
   * Verifies the plan against the target as it is now. Edits that are already in place are passed
   * over.
   */
  public Plan against(Target target, Snapshot snapshot, Settings settings) {
    try {
      if (!Json.required(json, "target").equals(target.id())) {
        throw new Refusal(
            "it was made for " + json.get("target").asText() + ", not for " + target.id());
      }
      List<Edit> due = new ArrayList<>();
      for (JsonNode edit : json.path("edits")) {
        due.addAll(stillDue(Edit.fromJson(edit), snapshot));
      }
      Set<Needs> needs = EnumSet.noneOf(Needs.class);
      Json.texts(json.path("needs"))
          .forEach(name -> needs.add(Named.parse(Needs.class, name, "need")));
      return Plan.ofEdits(
          snapshot,
          settings,
          Edit.merge(due),
          new LinkedHashSet<>(Json.texts(json.path("rules"))),
          needs);
    } catch (Refusal e) {
      throw new Refusal(
          "nothing was changed, because the plan " + file + " is refused: " + e.reason(), e);
    }
  }

  private static List<Edit> stillDue(Edit edit, Snapshot snapshot) {
    List<View> views = snapshot.cluster().views(edit);
    if (views.isEmpty()) {
      throw new Refusal(
          "the target has no configuration of the "
              + Lists.prose(edit.roles())
              + (edit.group() == null ? "" : " in " + edit.group()));
    }
    Optional<Objection> objection = snapshot.objection(edit);
    if (objection.isPresent() && objection.get().safety() == Safety.MANUAL) {
      throw new Refusal(objection.get().reason());
    }
    List<Edit> due = new ArrayList<>();
    for (View view : views) {
      Edit now = view.edit(edit.file(), edit.property(), edit.to());
      if (Objects.equals(now.from(), edit.from())) {
        due.add(now);
      } else if (!Objects.equals(now.from(), edit.to())) {
        throw new Refusal(
            edit.property() + " in " + edit.file() + " has changed since the plan was made");
      }
    }
    return due;
  }
}
