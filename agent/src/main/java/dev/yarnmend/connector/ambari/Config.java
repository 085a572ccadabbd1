package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.Json;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One version of a configuration type, or a group's overrides of it. Immutable. */
final class Config {
  static final Config ABSENT = new Config("", Json.object(), Json.object());

  private final String tag;
  private final ObjectNode properties;
  private final ObjectNode attributes;

  private Config(String tag, ObjectNode properties, ObjectNode attributes) {
    this.tag = tag;
    this.properties = properties;
    this.attributes = attributes;
  }

  static Config of(String tag, JsonNode properties, JsonNode attributes) {
    return new Config(tag, objectOf(properties), objectOf(attributes));
  }

  private static ObjectNode objectOf(JsonNode node) {
    return node.isObject() ? (ObjectNode) node : Json.object();
  }

  /** Whether Ambari has put a reference in place of a password. */
  static boolean isSecret(@Nullable String stored) {
    return stored != null && stored.startsWith("SECRET:");
  }

  /** The tag under which it was read; empty where it has none. */
  String tag() {
    return tag;
  }

  /** In the order in which Ambari renders them. */
  NavigableSet<String> keys() {
    NavigableSet<String> keys = new TreeSet<>();
    properties.fieldNames().forEachRemaining(keys::add);
    return keys;
  }

  /** The value as stored, which is Jinja. */
  @Nullable String get(String key) {
    return Json.optional(properties, key);
  }

  boolean isEmpty() {
    return properties.isEmpty();
  }

  boolean isFinal(String key) {
    return attributes.path("final").path(key).asText().equals("true");
  }

  boolean hasSecrets() {
    return keys().stream().anyMatch(key -> isSecret(get(key)));
  }

  /** With these changes made, and every other key and all attributes kept. */
  Config with(Collection<Change> changes) {
    ObjectNode changed = properties.deepCopy();
    changes.forEach(change -> apply(change, changed));
    return new Config(tag, changed, attributes);
  }

  static void apply(Change change, ObjectNode properties) {
    if (change.to() == null) {
      properties.remove(change.property());
    } else {
      properties.put(change.property(), change.to());
    }
  }

  /** The body of a write. It has every key, since Ambari deletes those that are left out. */
  ObjectNode toJson(String type, String newTag) {
    ObjectNode json = Json.object().put("type", type).put("tag", newTag);
    json.set("properties", properties);
    json.set("properties_attributes", attributes);
    return json;
  }
}
