package dev.yarnmend.target.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
      for (String field : Arrays.asList("name", "displayName")) {
        for (JsonNode cluster : all) {
          if (name.equals(cluster.path(field).asText())) {
            return cluster;
          }
        }
      }
      throw new Refusal(
          where
              + " has no cluster '"
              + name
              + "'; it has "
              + (all.isEmpty() ? "none" : namesOf(all)));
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

  private static String namesOf(List<JsonNode> clusters) {
    return Lists.prose(
        clusters.stream()
            .map(cluster -> "'" + cluster.path("name").asText() + "'")
            .collect(Collectors.toList()));
  }

  static Optional<JsonNode> service(JsonNode services, String type) {
    for (JsonNode service : services) {
      if (service.path("type").asText().equals(type)) {
        return Optional.of(service);
      }
    }
    return Optional.empty();
  }

  static JsonNode yarn(JsonNode services, String where) {
    return service(services, "YARN").orElseThrow(() -> new Refusal(where + " has no YARN service"));
  }
}
