package dev.yarnmend.queues;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import java.util.Arrays;
import java.util.Map;

/** Turns legacy queue mappings into JSON placement rules that place everyone as before. */
public final class RuleConversion {
  private RuleConversion() {}

  public static Proposal propose(QueueTree tree) {
    View view = tree.view();
    Proposal proposal = new Proposal(view);
    PlacementRules rules = PlacementRules.of(tree);
    if (rules.isJson() || (rules.rules.isEmpty() && !rules.unknowable().isPresent())) {
      proposal.note(
          rules.isJson()
              ? "the placement rules are in JSON already"
              : "there are no queue mappings to convert");
      return proposal;
    }
    if (rules.unknowable().isPresent()) {
      throw new Unknowable(rules.unknowable().get());
    }
    if (!view.get(PlacementRules.JSON, "").trim().isEmpty()) {
      throw Refusal.unsafe(
          PlacementRules.JSON
              + " holds rules that are not in force, and they would be overwritten; remove it"
              + " first");
    }
    ObjectNode json = Json.object();
    ArrayNode converted = json.putArray("rules");
    for (PlacementRule rule : rules.rules) {
      if (rule.matchesLiteralStar()) {
        proposal.note(
            "the mapping "
                + rule
                + " is left out: it matched nobody, and * means something else in JSON");
      } else {
        converted.add(convert(rule));
      }
    }
    proposal.set(PlacementRules.FORMAT, "json");
    proposal.set(PlacementRules.JSON, json.toString());
    for (String key : Arrays.asList(PlacementRules.MAPPINGS, PlacementRules.BY_NAME)) {
      if (view.layer(ConfigFile.CAPACITY_SCHEDULER).raw(key) != null) {
        proposal.set(key, null);
      }
    }
    return proposal;
  }

  /**
   * A legacy rule may create its queue, and falls back on the default one, not on the next rule.
   */
  private static ObjectNode convert(PlacementRule rule) {
    ObjectNode json =
        Json.object()
            .put("type", Named.of(rule.type))
            .put("matches", rule.matches == null ? "*" : rule.matches);
    for (Map.Entry<String, String> policy : JsonRules.POLICIES.entrySet()) {
      if (!json.has("policy") && ("." + rule.target).endsWith("." + policy.getValue())) {
        json.put("policy", policy.getKey());
        if (!rule.target.equals(policy.getValue())) {
          json.put(
              "parentQueue",
              rule.target.substring(0, rule.target.length() - policy.getValue().length() - 1));
        }
      }
    }
    if (rule.target.equals(PlacementRule.SPECIFIED)) {
      json.put("policy", "specified");
    } else if (!json.has("policy")) {
      json.put("policy", "custom").put("customPlacement", rule.target);
    }
    return json.put("create", true).put("fallbackResult", "placeDefault");
  }
}
