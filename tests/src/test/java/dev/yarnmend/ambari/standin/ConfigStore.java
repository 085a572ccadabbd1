package dev.yarnmend.ambari.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Config versions, config groups and their history, as Ambari keeps them. */
public final class ConfigStore {
  /** Keys that the stack declares as passwords end in this. */
  public static final String DECLARED_PASSWORD = "_password";

  record Version(
      String type, String tag, int number, Map<String, String> properties, JsonNode attributes) {}

  record Group(
      int id,
      String name,
      String service,
      String description,
      List<String> hosts,
      Map<String, Version> configs) {}

  /** One entry of a service's history; the default group is -1. */
  public record Saved(String service, int number, int group, String note, List<Version> configs) {}

  final List<Version> versions = new ArrayList<>();
  final Map<String, Version> desired = new TreeMap<>();
  final Map<Integer, Group> groups = new TreeMap<>();
  private final List<Saved> history = new ArrayList<>();
  private final Release release;

  ConfigStore(Release release) {
    this.release = release;
  }

  static String serviceOf(String type) {
    return switch (type.replaceFirst("-.*", "")) {
      case "yarn", "capacity" -> "YARN";
      case "mapred" -> "MAPREDUCE2";
      case "core", "hadoop", "hdfs" -> "HDFS";
      default -> type.replaceFirst("-.*", "").toUpperCase(Locale.ROOT);
    };
  }

  public synchronized List<Saved> history() {
    return List.copyOf(history);
  }

  /** The defaults of a type; empty where it does not exist. */
  public synchronized Map<String, String> get(String type) {
    return new TreeMap<>(desired.containsKey(type) ? desired.get(type).properties() : Map.of());
  }

  /** A group's overrides of a type. */
  public synchronized Map<String, String> get(int group, String type) {
    Version overrides = groups.get(group).configs().get(type);
    return overrides == null ? Map.of() : overrides.properties();
  }

  /** Saves one key as an operator would; null removes it. */
  public void set(String type, String key, String value) {
    set(type, Collections.singletonMap(key, value));
  }

  public synchronized void set(String type, Map<String, String> changes) {
    Map<String, String> properties = get(type);
    properties.putAll(changes);
    properties.values().removeIf(Objects::isNull);
    save(
        type,
        "version" + versions.size(),
        properties,
        desired.containsKey(type) ? desired.get(type).attributes() : Json.object());
  }

  public synchronized void makeFinal(String type, String key) {
    ObjectNode attributes = desired.get(type).attributes().deepCopy();
    attributes.withObjectProperty("final").put(key, "true");
    save(type, "version" + versions.size(), get(type), attributes);
  }

  public synchronized void save(
      String type, String tag, Map<String, String> properties, JsonNode attributes) {
    select(List.of(create(type, tag, properties, attributes)), null);
  }

  /** Makes an old version the desired one again, as a revert does. */
  public synchronized void revertTo(Saved saved) {
    select(saved.configs(), "revert");
  }

  /** Adds a config group to the service of its types, and returns its id. */
  public synchronized int addGroup(
      String name, List<String> hosts, Map<String, Map<String, String>> overrides) {
    Map<String, Version> configs = new TreeMap<>();
    overrides.forEach(
        (type, properties) ->
            configs.put(
                type, create(type, "version" + versions.size(), properties, Json.object())));
    int id = groups.size() + 2;
    keep(
        new Group(
            id,
            name,
            serviceOf(configs.keySet().iterator().next()),
            "about " + name,
            hosts,
            configs),
        null);
    return id;
  }

  public synchronized void deleteGroup(int id) {
    groups.remove(id);
  }

  /** What a host gets, by type. */
  public synchronized Map<String, Map<String, String>> effective(String host) {
    Map<String, Map<String, String>> types = new TreeMap<>();
    desired.keySet().forEach(type -> types.put(type, get(type)));
    groups.values().stream()
        .filter(group -> group.hosts().contains(host))
        .forEach(
            group ->
                group
                    .configs()
                    .forEach((type, overrides) -> types.get(type).putAll(overrides.properties())));
    return types;
  }

  /** Everything but tags, version numbers and our own service's settings. */
  public synchronized Object content() {
    List<Object> content = new ArrayList<>(contentOf(desired));
    for (Group group : groups.values()) {
      content.add(
          List.of(
              group.name(),
              group.service(),
              group.description(),
              group.hosts(),
              contentOf(group.configs())));
    }
    return content;
  }

  private static List<?> contentOf(Map<String, Version> configs) {
    return configs.values().stream()
        .filter(version -> !version.type().equals("yarnmend-env"))
        .map(version -> List.of(version.type(), version.properties(), version.attributes()))
        .toList();
  }

  Optional<Version> find(String type, String tag) {
    return versions.stream()
        .filter(version -> version.type().equals(type) && version.tag().equals(tag))
        .findFirst();
  }

  private Version create(
      String type, String tag, Map<String, String> properties, JsonNode attributes) {
    int number = 1 + (int) versions.stream().filter(version -> version.type().equals(type)).count();
    versions.add(new Version(type, tag, number, new TreeMap<>(properties), attributes));
    return versions.get(versions.size() - 1);
  }

  private Saved select(List<Version> chosen, String note) {
    chosen.forEach(version -> desired.put(version.type(), version));
    String service = serviceOf(chosen.get(0).type());
    return record(
        service,
        -1,
        note,
        desired.values().stream()
            .filter(version -> serviceOf(version.type()).equals(service))
            .toList());
  }

  private void keep(Group group, String note) {
    groups.put(group.id(), group);
    record(group.service(), group.id(), note, List.copyOf(group.configs().values()));
  }

  private Saved record(String service, int group, String note, List<Version> configs) {
    int number =
        1 + (int) history.stream().filter(saved -> saved.service().equals(service)).count();
    history.add(new Saved(service, number, group, note, configs));
    return history.get(history.size() - 1);
  }

  /** A PUT of {@code desired_config}. Empty where the content is what it was. */
  Optional<Saved> write(JsonNode list) {
    List<JsonNode> configs = list.valueStream().toList();
    List<String> types =
        configs.stream().map(config -> config.path("type").asText()).sorted().toList();
    List<String> services = types.stream().map(ConfigStore::serviceOf).distinct().sorted().toList();
    if (services.size() > 1) {
      throw new Rejection(
          400,
          "Config types: "
              + types
              + " should belong to a single installed service. But they belong to: "
              + services);
    }
    if (configs.stream().allMatch(this::isUnchanged)) {
      return Optional.empty();
    }
    List<Version> chosen = new ArrayList<>();
    for (JsonNode config : configs) {
      if (!config.has("tag") && release == Release.V2_6) {
        throw new Rejection(500, "Server Error");
      }
      String type = config.path("type").asText();
      String tag = config.path("tag").asText(UUID.randomUUID().toString());
      if (config.has("properties") && find(type, tag).isPresent()) {
        throw release.internalError(
            "Configuration with tag '" + tag + "' exists for '" + type + "'");
      }
      chosen.add(
          find(type, tag)
              .orElseGet(() -> create(type, tag, resolved(config), attributesOf(config))));
    }
    return Optional.of(
        select(
            chosen, Json.optional(configs.get(configs.size() - 1), "service_config_version_note")));
  }

  private boolean isUnchanged(JsonNode config) {
    Version now = desired.get(config.path("type").asText());
    return now != null
        && release != Release.V3_0
        && now.properties().equals(resolved(config))
        && now.attributes().equals(attributesOf(config));
  }

  private static JsonNode attributesOf(JsonNode config) {
    return config.has("properties_attributes")
        ? config.get("properties_attributes")
        : Json.object();
  }

  private static Map<String, String> propertiesOf(JsonNode config) {
    Map<String, String> properties = new TreeMap<>();
    config
        .path("properties")
        .properties()
        .forEach(key -> properties.put(key.getKey(), key.getValue().asText()));
    properties.keySet().removeIf(key -> key.contains("/"));
    return properties;
  }

  private Map<String, String> resolved(JsonNode config) {
    Map<String, String> properties = propertiesOf(config);
    properties.replaceAll(
        (key, value) -> value.startsWith("SECRET:") ? secret(value.split(":", 4)) : value);
    return properties;
  }

  private String secret(String[] reference) {
    return versions.stream()
        .filter(
            version ->
                version.type().equals(reference[1])
                    && reference[2].equals(String.valueOf(version.number())))
        .findFirst()
        .map(version -> version.properties().get(reference[3]))
        .orElseThrow(
            () ->
                release.internalError(
                    "Error when parsing secret reference. Cluster: c1 does not contain ConfigType: "
                        + reference[1]
                        + " ConfigVersion: "
                        + reference[2]));
  }

  /** A PUT of a group. It replaces the whole group, and resolves no reference to a secret. */
  void writeGroup(int id, JsonNode group) {
    Map<String, Version> configs = new TreeMap<>();
    for (JsonNode config : group.path("desired_configs")) {
      String type = config.path("type").asText();
      String tag = config.path("tag").asText();
      configs.put(
          type,
          find(type, tag)
              .orElseGet(() -> create(type, tag, propertiesOf(config), attributesOf(config))));
    }
    keep(
        new Group(
            id,
            group.path("group_name").asText(),
            group.path("tag").asText(),
            group.path("description").asText(),
            group.path("hosts").findValuesAsText("host_name"),
            configs),
        Json.optional(group, "service_config_version_note"));
  }
}
