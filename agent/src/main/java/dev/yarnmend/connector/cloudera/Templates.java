package dev.yarnmend.connector.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import java.util.Locale;
import java.util.Optional;

/** Converts a cluster template's services to the form of a deployment export. */
final class Templates {
  /** Enough roles to tell none, one and several apart. */
  private static final int MAX_ROLES = 2;

  private Templates() {}

  /** The template in some JSON, which Cloudera's Data Hub wraps in a blueprint. */
  static Optional<JsonNode> find(JsonNode json) {
    JsonNode template = json.path("blueprint").isObject() ? json.path("blueprint") : json;
    return template.path("services").findValue("serviceType") != null || template.has("cdhVersion")
        ? Optional.of(template)
        : Optional.empty();
  }

  static JsonNode services(JsonNode template) {
    ArrayNode services = Json.object().arrayNode();
    for (JsonNode source : template.path("services")) {
      ObjectNode service =
          services
              .addObject()
              .put("name", nameOf(source, "serviceType"))
              .put("type", source.path("serviceType").asText());
      service.set("config", config(source.path("serviceConfigs")));
      ArrayNode groups = service.putArray("roleConfigGroups");
      ArrayNode roles = service.putArray("roles");
      for (JsonNode group : source.path("roleConfigGroups")) {
        String name = nameOf(group, "roleType");
        groups
            .addObject()
            .put("name", name)
            .put("roleType", group.path("roleType").asText())
            .set("config", config(group.path("configs")));
        for (int i = 0; i < hostsOf(name, template); i++) {
          roles
              .addObject()
              .put("name", name + "-" + i)
              .putObject("roleConfigGroupRef")
              .put("roleConfigGroupName", name);
        }
      }
    }
    return services;
  }

  private static String nameOf(JsonNode node, String fallback) {
    String name = node.path("refName").asText("");
    return name.isEmpty() ? node.path(fallback).asText().toLowerCase(Locale.ROOT) : name;
  }

  private static int hostsOf(String group, JsonNode template) {
    int hosts = 0;
    for (JsonNode hostTemplate : template.path("hostTemplates")) {
      if (Json.texts(hostTemplate.path("roleConfigGroupsRefNames")).contains(group)) {
        hosts += Math.min(MAX_ROLES, hostTemplate.path("cardinality").asInt(1));
      }
    }
    return Math.min(MAX_ROLES, hosts);
  }

  private static JsonNode config(JsonNode configs) {
    ObjectNode config = Json.object();
    ArrayNode items = config.putArray("items");
    for (JsonNode item : configs) {
      String value =
          item.hasNonNull("variable")
              ? Parameter.UNKNOWN
              : Json.optional(item, item.hasNonNull("ref") ? "ref" : "value");
      items.addObject().put("name", item.path("name").asText()).put("value", value);
    }
    return config;
  }
}
