package dev.yarnmend.connector.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a cluster, and its services by type, from API lists. */
final class Choice {
  private Choice() {}

  /** The named cluster, or without a name the only one that has YARN. */
  static JsonNode cluster(
      JsonNode clusters, @Nullable String name, Predicate<JsonNode> hasYarn, String where) {
    List<JsonNode> all = new ArrayList<>();
    clusters.forEach(all::add);
    if (name != null) {
      return named(all, name)
          .orElseThrow(
              () ->
                  new Refusal(
                      where
                          + " has no cluster '"
                          + name
                          + "'; it has "
                          + (all.isEmpty() ? "none" : namesOf(all))));
    }
    List<JsonNode> candidates =
        all.size() == 1 ? all : all.stream().filter(hasYarn).collect(Collectors.toList());
    if (candidates.size() != 1) {
      throw new Refusal(
          candidates.isEmpty()
              ? where + " has no cluster with a YARN service"
              : where + " has YARN in " + namesOf(candidates) + "; name one with --cluster");
    }
    return candidates.get(0);
  }

  private static String namesOf(List<JsonNode> items) {
    return Lists.prose(
        items.stream()
            .map(item -> "'" + item.path("name").asText() + "'")
            .collect(Collectors.toList()));
  }

  private static List<JsonNode> ofType(JsonNode services, String type) {
    List<JsonNode> found = new ArrayList<>();
    services.forEach(found::add);
    found.removeIf(service -> !service.path("type").asText().equals(type));
    return found;
  }

  static Optional<JsonNode> service(JsonNode services, String type) {
    return ofType(services, type).stream().findFirst();
  }

  private static Optional<JsonNode> named(List<JsonNode> items, String name) {
    return Stream.of("name", "displayName")
        .flatMap(field -> items.stream().filter(item -> name.equals(item.path(field).asText())))
        .findFirst();
  }

  /** The named YARN service, or without a name the first. */
  static JsonNode yarn(JsonNode services, @Nullable String name, String where) {
    List<JsonNode> all = ofType(services, "YARN");
    if (all.isEmpty()) {
      throw new Refusal(where + " has no YARN service");
    }
    return name == null
        ? all.get(0)
        : named(all, name)
            .orElseThrow(
                () ->
                    new Refusal(
                        where + " has no YARN service '" + name + "'; it has " + namesOf(all)));
  }

  /** A warning for each YARN service but the chosen one. */
  static List<String> passedOver(JsonNode services, JsonNode chosen) {
    String name = chosen.path("name").asText();
    return ofType(services, "YARN").stream()
        .filter(service -> !service.equals(chosen))
        .map(
            service ->
                "the cluster's YARN service '"
                    + service.path("name").asText()
                    + "' was not checked, only '"
                    + name
                    + "'; choose it with --service")
        .collect(Collectors.toList());
  }

  /** The Queue Manager that this YARN service names, or else the first. */
  static Optional<JsonNode> queueManager(JsonNode services, JsonNode yarn) {
    String name =
        Values.ofItems(yarn.path("config").path("items")).getOrDefault("queuemanager_service", "");
    Optional<JsonNode> own =
        named(ofType(services, "QUEUEMANAGER"), name).filter(any -> !name.isEmpty());
    return own.isPresent() ? own : service(services, "QUEUEMANAGER");
  }
}
