package dev.yarnmend.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks requests and replies against Cloudera's own description of API v45. */
final class Specification {
  /** Where the description lies among the outside files. */
  static final String FILE = "cloudera/samples/api/swagger-v45-subset.json";

  /** Real endpoints that the subset of the description leaves out. */
  private static final Pattern UNDESCRIBED = Pattern.compile("/hosts|/users/[^/]+");

  private final JsonNode swagger;
  private final Map<Pattern, JsonNode> paths = new LinkedHashMap<>();

  Specification(Path file) {
    swagger = Json.parse(FileSource.require(file), file.toString());
    // A literal segment beats a placeholder.
    swagger.path("paths").properties().stream()
        .sorted(
            Comparator.comparingLong(path -> path.getKey().chars().filter(c -> c == '{').count()))
        .forEach(
            path ->
                paths.put(
                    Pattern.compile(path.getKey().replaceAll("\\{\\w+}", "[^/]+")),
                    path.getValue()));
  }

  /** What is wrong with one exchange. The reply is null where it is an error or not JSON. */
  List<String> faults(Request request, JsonNode reply) {
    List<String> faults = new ArrayList<>();
    if (UNDESCRIBED.matcher(request.path()).matches()) {
      return faults;
    }
    JsonNode operation =
        paths.entrySet().stream()
            .filter(path -> path.getKey().matcher(request.path()).matches())
            .map(path -> path.getValue().path(request.method().toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElse(Json.object().path("none"));
    if (operation.isMissingNode()) {
      return List.of("there is no " + request);
    }
    Map<String, JsonNode> parameters = new HashMap<>();
    operation
        .path("parameters")
        .forEach(
            each ->
                parameters.put(each.path("in").asText() + " " + each.path("name").asText(), each));
    request
        .query()
        .forEach(
            (name, value) -> {
              JsonNode parameter = parameters.get("query " + name);
              if (parameter == null
                  || (parameter.has("enum")
                      && !Json.texts(parameter.get("enum"))
                          .contains(value.toUpperCase(Locale.ROOT)))) {
                faults.add(request + " does not take " + name + "=" + value);
              }
            });
    if (request.body() != null && !parameters.containsKey("body body")) {
      faults.add(request + " takes no body");
    } else if (request.body() != null) {
      check(
          request.body(),
          parameters.get("body body").path("schema"),
          "the body of " + request,
          faults);
    }
    if (reply != null) {
      check(
          reply,
          operation.path("responses").elements().next().path("schema"),
          "the reply to " + request,
          faults);
    }
    return faults;
  }

  private JsonNode resolved(JsonNode schema) {
    return schema.has("$ref") ? swagger.at(schema.get("$ref").asText().substring(1)) : schema;
  }

  private void check(JsonNode value, JsonNode reference, String where, List<String> faults) {
    JsonNode schema = resolved(reference);
    boolean fits =
        switch (schema.path("type").asText("object")) {
          case "string" ->
              value.isTextual()
                  && (!schema.has("enum")
                      || Json.texts(schema.get("enum")).contains(value.asText()));
          case "boolean" -> value.isBoolean();
          case "integer", "number" -> value.isNumber();
          case "array" -> value.isArray();
          default -> value.isObject();
        };
    if (!fits && !value.isNull()) {
      faults.add(where + " cannot be " + value);
    } else if (value.isArray()) {
      value.forEach(item -> check(item, schema.path("items"), where, faults));
    } else if (schema.has("properties") || schema.has("allOf")) {
      for (Map.Entry<String, JsonNode> field : value.properties()) {
        JsonNode described = property(schema, field.getKey());
        if (described == null) {
          faults.add(where + " has no field " + field.getKey());
        } else {
          check(field.getValue(), described, where + "." + field.getKey(), faults);
        }
      }
    }
  }

  private JsonNode property(JsonNode schema, String name) {
    JsonNode found = schema.path("properties").get(name);
    for (JsonNode part : schema.path("allOf")) {
      found = found != null ? found : property(resolved(part), name);
    }
    return found;
  }
}
