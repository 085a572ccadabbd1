package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.connector.Exports;
import dev.yarnmend.target.ReadOnlyTarget;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a blueprint: as registered, as exported, or inside the wrapper that a provisioner adds. */
final class Blueprint {
  private Blueprint() {}

  static Optional<Target> open(Path file, JsonNode written, @Nullable String name, Hints hints) {
    JsonNode json = Exports.trimmed(written, "configurations");
    List<JsonNode> found = new ArrayList<>();
    for (JsonNode candidate :
        json.has("items") ? json.path("items") : Arrays.asList(json, json.path("blueprint"))) {
      if (candidate.has("Blueprints") && candidate.path("host_groups").isArray()) {
        found.add(candidate);
      }
    }
    if (found.size() > 1) {
      List<String> names = found.stream().map(Blueprint::nameOf).collect(Collectors.toList());
      found.removeIf(blueprint -> !nameOf(blueprint).equals(name));
      if (found.isEmpty()) {
        throw new Refusal(
            file + " has the blueprints " + Lists.prose(names) + "; name one with --cluster");
      }
    }
    return found.stream()
        .findFirst()
        .map(
            blueprint ->
                new ReadOnlyTarget(file, "an Ambari blueprint", read(file, blueprint, hints)));
  }

  private static String nameOf(JsonNode blueprint) {
    return blueprint.path("Blueprints").path("blueprint_name").asText();
  }

  private static Snapshot read(Path file, JsonNode blueprint, Hints hints) {
    Map<Place, Config> all = new LinkedHashMap<>();
    List<ConfigGroup> groups = new ArrayList<>();
    Map<String, Set<Role>> roles = new LinkedHashMap<>();
    collect(blueprint, Place.DEFAULT_GROUP, all);
    for (JsonNode hostGroup : blueprint.path("host_groups")) {
      String name = hostGroup.path("name").asText();
      collect(hostGroup, groups.size(), all);
      groups.add(ConfigGroup.of(groups.size(), name, "", Collections.singletonList(name)));
      for (JsonNode component : hostGroup.path("components")) {
        Component.addRole(roles, name, component.path("name").asText());
      }
    }
    if (roles.isEmpty()) {
      throw new Refusal(
          "the blueprint " + file + " has no component of YARN or MapReduce in its host groups");
    }
    Configs configs = new Configs(all, groups);
    AmbariStack stack = AmbariStack.namedIn(blueprint.path("Blueprints"), !isExport(configs));
    return new AmbariSnapshot(
        configs,
        AlikeHosts.of(configs, roles, false),
        stack,
        hints,
        (before, changes, note) -> {
          throw new Refusal(file + " is read-only");
        });
  }

  /**
   * An exported blueprint has all the stack's defaults, scripts and logging included. One written
   * by hand has only what differs from them.
   */
  private static boolean isExport(Configs configs) {
    return Stream.of("yarn-env", "mapred-env", "yarn-log4j")
            .allMatch(type -> configs.get(Place.byDefault(type)).get("content") != null)
        && ConfigFile.xmlFiles().stream()
            .noneMatch(file -> configs.get(Place.byDefault(file.stem())).isEmpty());
  }

  /** A type's keys stand under {@code properties}, or in the older form directly in it. */
  private static void collect(JsonNode owner, long group, Map<Place, Config> all) {
    JsonNode list = owner.path("configurations");
    for (JsonNode types : list.isObject() ? Collections.singletonList(list) : list) {
      for (Map.Entry<String, JsonNode> type : types.properties()) {
        JsonNode content = type.getValue();
        boolean nested =
            content.path("properties").isObject()
                || content.path("properties_attributes").isObject();
        all.put(
            Place.of(Exports.trimmed(type.getKey()), group),
            Config.of(
                "",
                nested ? content.path("properties") : content,
                content.path("properties_attributes")));
      }
    }
  }
}
