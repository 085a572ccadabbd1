package dev.yarnmend.connector.cloudera;

import static dev.yarnmend.connector.cloudera.Api.nameOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.config.HadoopDefaults;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.config.Tables;
import dev.yarnmend.config.Version;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters of a YARN service: as its server describes them, or as far as we know them. */
final class ParameterList {
  private static final Pattern HADOOP_KEY = Pattern.compile("(yarn|mapreduce|mapred)\\.[\\w.-]+");

  /** Related names that are folded into another key, or given to the JVM. */
  private static final Pattern NOT_RENDERED = Pattern.compile(".*\\.max\\.heap|yarn\\.log\\.dir");

  private final Map<Scope, Map<String, Parameter>> byScope = new EnumMap<>(Scope.class);
  private final Set<Scope> described = EnumSet.noneOf(Scope.class);
  private final Map<String, String> keysBySpelling = new HashMap<>();
  private final HadoopDefaults hadoop;

  /** Starts from the table of known parameters. An unknown release counts as the latest. */
  ParameterList(Facts facts) {
    hadoop = HadoopDefaults.of(facts.hadoop());
    Version release = facts.distribution().version();
    for (String line : Tables.read(ParameterList.class, "parameters.tsv").split("\n")) {
      String[] row = line.split("\t");
      if (!line.startsWith("#") && (release == null || release.atLeast(Integer.parseInt(row[0])))) {
        String preset = row[4].equals("?") ? Parameter.UNKNOWN : row[4];
        put(Parameter.of(Scope.valueOf(row[1]), row[2], orNull(row[3]), orNull(preset)));
      }
    }
    for (String file : Arrays.asList("yarn-default.xml", "mapred-default.xml")) {
      hadoop
          .in(file)
          .keySet()
          .forEach(key -> keysBySpelling.put(key.replace('.', '_').replace('-', '_'), key));
    }
  }

  private static @Nullable String orNull(String cell) {
    return cell.equals("-") ? null : cell;
  }

  /** Replaces what is known of a scope with the items of a reply to {@code view=full}. */
  void describe(Scope scope, JsonNode items, ParameterList known) {
    byScope.remove(scope);
    described.add(scope);
    for (JsonNode item : items) {
      String name = nameOf(item);
      String related = item.path("relatedName").asText("").trim();
      String key =
          HADOOP_KEY.matcher(related).matches()
              ? hadoop.currentNames(related).get(0)
              : known.keyOf(name);
      String preset = Json.optional(item, "default");
      boolean rendered =
          key != null
              && !NOT_RENDERED.matcher(key).matches()
              && !Secrets.isSecretKey(key)
              && !choosesAValue(key, preset);
      put(Parameter.of(scope, name, rendered ? key : null, preset));
    }
  }

  /**
   * Whether a boolean parameter is related to a key that is not boolean, such as a class name. The
   * manager then chooses the key's value.
   */
  private boolean choosesAValue(String key, @Nullable String preset) {
    String stock = hadoop.in("yarn-default.xml").getOrDefault(key, "");
    return isSwitch(preset)
        && (key.endsWith("class")
            || !(stock.isEmpty() || stock.startsWith("${") || isSwitch(stock)));
  }

  private static boolean isSwitch(@Nullable String value) {
    return "true".equalsIgnoreCase(value) || "false".equalsIgnoreCase(value);
  }

  /** Learns of a parameter from an export that sets it. */
  void learn(Scope scope, String name) {
    if (!described.contains(scope) && find(scope, name) == null) {
      put(Parameter.of(scope, name, keyOf(name), null));
    }
  }

  /** Most parameters are named after their key. */
  private @Nullable String keyOf(String name) {
    for (Map<String, Parameter> parameters : byScope.values()) {
      if (parameters.containsKey(name)) {
        return parameters.get(name).key();
      }
    }
    return keysBySpelling.get(name);
  }

  private void put(Parameter parameter) {
    byScope
        .computeIfAbsent(parameter.scope(), unused -> new LinkedHashMap<>())
        .put(parameter.name(), parameter);
  }

  @Nullable Parameter find(Scope scope, String name) {
    return byScope.getOrDefault(scope, Collections.emptyMap()).get(name);
  }

  @Nullable String preset(Scope scope, String name) {
    Parameter parameter = find(scope, name);
    return parameter == null ? null : parameter.preset();
  }

  /** False only where the server has listed the scope's parameters without this one. */
  boolean mayHave(Scope scope, String name) {
    return !described.contains(scope) || find(scope, name) != null;
  }

  /** Those that become a Hadoop key, the service's first. */
  List<Parameter> rendered() {
    return byScope.values().stream()
        .flatMap(parameters -> parameters.values().stream())
        .filter(parameter -> parameter.key() != null)
        .collect(Collectors.toList());
  }
}
