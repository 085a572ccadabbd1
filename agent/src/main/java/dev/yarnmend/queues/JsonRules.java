package dev.yarnmend.queues;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Named;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON placement rules as tokens, whose offsets let a repair change one word in place. */
final class JsonRules {
  /**
   * For each policy that places, the end of its target, in the order that conversion tries them.
   */
  static final Map<String, String> POLICIES = new LinkedHashMap<>();

  static {
    POLICIES.put("primaryGroupUser", PlacementRule.PRIMARY_GROUP + "." + PlacementRule.USER);
    POLICIES.put("secondaryGroupUser", PlacementRule.SECONDARY_GROUP + "." + PlacementRule.USER);
    POLICIES.put("user", PlacementRule.USER);
    POLICIES.put("primaryGroup", PlacementRule.PRIMARY_GROUP);
    POLICIES.put("secondaryGroup", PlacementRule.SECONDARY_GROUP);
    POLICIES.put("applicationName", PlacementRule.APPLICATION);
  }

  private static final List<String> TYPES = Arrays.asList("user", "group", "application");
  private static final List<String> FALLBACKS = Arrays.asList("skip", "placeDefault", "reject");
  private static final List<String> OTHER_POLICIES =
      Arrays.asList("specified", "reject", "defaultQueue", "setDefaultQueue", "custom");
  private static final List<String> FIELDS =
      Arrays.asList(
          "type",
          "matches",
          "policy",
          "parentQueue",
          "fallbackResult",
          "create",
          "value",
          "customPlacement");

  private final String text;
  private final PlacementRules set;

  /** The text with its misspelt words corrected; each correction keeps the length. */
  private final StringBuilder corrected;

  private final Set<String> misspelt = new LinkedHashSet<>();
  private int number;

  private JsonRules(String text, PlacementRules set) {
    this.text = text;
    this.set = set;
    this.corrected = new StringBuilder(text);
  }

  static void read(String text, PlacementRules set) {
    JsonRules reader = new JsonRules(text, set);
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      reader.readDocument(parser);
    } catch (IOException e) {
      set.fault(
          PlacementRules.JSON,
          "",
          "the placement rules are not JSON of the form {\"rules\": [...]}");
    }
    if (!reader.misspelt.isEmpty()) {
      set.fault(
              PlacementRules.JSON,
              reader.misspelt.iterator().next(),
              "the placement rules have " + Lists.prose(reader.misspelt) + " in the wrong case")
          .repair(reader.corrected.toString(), "Correct the case");
    }
  }

  private void readDocument(JsonParser parser) throws IOException {
    expect(parser.nextToken(), JsonToken.START_OBJECT);
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      JsonToken value = parser.nextToken();
      if (field.equals("rules")) {
        expect(value, JsonToken.START_ARRAY);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          expect(parser.currentToken(), JsonToken.START_OBJECT);
          number++;
          readRule(parser);
        }
      } else {
        set.unknownFields.add(field);
        parser.skipChildren();
      }
    }
  }

  private void readRule(JsonParser parser) throws IOException {
    Map<String, String> fields = new HashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      JsonToken value = parser.nextToken();
      if (!FIELDS.contains(field)) {
        set.unknownFields.add(field);
        parser.skipChildren();
      } else if (value.isStructStart()) {
        throw new IOException(field);
      } else if (value != JsonToken.VALUE_NULL) {
        fields.put(field, spelt(field, parser));
      }
    }
    String problem = problem(fields);
    if (problem == null) {
      set.rules.add(rule(fields));
    } else {
      set.fault(PlacementRules.JSON, "rule " + number, "placement rule " + number + " " + problem);
    }
  }

  private String spelt(String field, JsonParser parser) throws IOException {
    String word = parser.getText();
    int start = (int) parser.currentTokenLocation().getCharOffset() + 1;
    for (String legal : choices(field)) {
      if (legal.equalsIgnoreCase(word) && !legal.equals(word) && text.startsWith(word, start)) {
        corrected.replace(start, start + word.length(), legal);
        misspelt.add(word);
        return legal;
      }
    }
    return word;
  }

  private static List<String> choices(String field) {
    if (field.equals("policy")) {
      List<String> policies = new ArrayList<>(POLICIES.keySet());
      policies.addAll(OTHER_POLICIES);
      return policies;
    }
    return field.equals("type")
        ? TYPES
        : field.equals("fallbackResult") ? FALLBACKS : Collections.emptyList();
  }

  private static @Nullable String problem(Map<String, String> fields) {
    for (String field : Arrays.asList("type", "policy", "fallbackResult")) {
      String word = fields.get(field);
      if (word != null && !choices(field).contains(word)) {
        return "has the "
            + field
            + " '"
            + word
            + "', which is none of "
            + Lists.prose(choices(field));
      }
    }
    for (String field : Arrays.asList("type", "matches", "policy")) {
      if (fields.getOrDefault(field, "").isEmpty()) {
        return "has no '" + field + "'";
      }
    }
    String policy = fields.getOrDefault("policy", "");
    String needed =
        policy.equals("custom")
            ? "customPlacement"
            : policy.equals("setDefaultQueue") ? "value" : "policy";
    if (!fields.containsKey(needed)) {
      return "has no '" + needed + "'";
    }
    if (!fields
        .getOrDefault("create", "")
        .trim()
        .matches("true|True|TRUE|false|False|FALSE|-?\\d+|")) {
      return "has a 'create' that is neither true nor false";
    }
    return "group".equals(fields.get("type")) && "*".equals(fields.get("matches"))
        ? "matches the group '*', which Hadoop refuses"
        : null;
  }

  private PlacementRule rule(Map<String, String> fields) {
    String policy = fields.getOrDefault("policy", "");
    PlacementRule.Type type =
        Named.parse(PlacementRule.Type.class, fields.getOrDefault("type", ""), "type");
    String matches = fields.get("matches");
    PlacementRule rule =
        new PlacementRule(
            PlacementRules.JSON,
            "rule " + number + " (" + Named.of(type) + " " + matches + ", policy " + policy + ")",
            type,
            type == PlacementRule.Type.USER && "*".equals(matches) ? null : matches,
            target(policy, fields));
    if (policy.equals("reject") || policy.equals("setDefaultQueue")) {
      rule.action =
          policy.equals("reject") ? PlacementRule.Action.REJECT : PlacementRule.Action.SET_DEFAULT;
    }
    String fallback = fields.getOrDefault("fallbackResult", "skip");
    rule.fallback =
        fallback.equals("skip")
            ? PlacementRule.Fallback.SKIP
            : fallback.equals("reject")
                ? PlacementRule.Fallback.REJECT
                : PlacementRule.Fallback.PLACE_DEFAULT;
    rule.create =
        !policy.equals("defaultQueue")
            && !fields.getOrDefault("create", "").trim().matches("(?i)false|0");
    return rule;
  }

  private static String target(String policy, Map<String, String> fields) {
    switch (policy) {
      case "specified":
        return PlacementRule.SPECIFIED;
      case "defaultQueue":
        return PlacementRule.DEFAULT;
      case "setDefaultQueue":
        return fields.getOrDefault("value", "");
      case "custom":
        return fields.getOrDefault("customPlacement", "");
      default:
        String parent = fields.get("parentQueue");
        return (parent == null ? "" : parent + ".") + POLICIES.getOrDefault(policy, "");
    }
  }

  private static void expect(@Nullable JsonToken found, JsonToken wanted) throws IOException {
    if (found != wanted) {
      throw new IOException("expected " + wanted);
    }
  }
}
