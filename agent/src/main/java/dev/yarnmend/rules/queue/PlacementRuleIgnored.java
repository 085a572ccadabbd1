package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.PlacementRule;
import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Severity;

final class PlacementRuleIgnored extends TreeRule {
  PlacementRuleIgnored() {
    super("placement-rule-ignored");
  }

  @Override
  void check(Context context, QueueTree tree) {
    View view = context.view();
    PlacementRules rules = placement(context, tree);
    String json = view.isSet(PlacementRules.JSON) ? PlacementRules.JSON : PlacementRules.JSON_FILE;
    boolean hasJson = !view.get(json, "").replaceAll("\\s", "").matches("|\\{(\"rules\":\\[])?}");
    boolean hasLegacy = !view.getList(PlacementRules.MAPPINGS).isEmpty();
    if (hasJson && !tree.since(3, 4)) {
      context
          .warning(json, "this Hadoop release has no JSON placement rules, and ignores them")
          .manualFix("Write them as queue-mappings");
    } else if (hasJson
        && !rules.isJson()
        && view.get(PlacementRules.FORMAT, "legacy").equals("legacy")) {
      reportUnread(context, json, hasLegacy);
    } else if (rules.isJson() && hasLegacy) {
      context
          .report(
              hasJson ? Severity.NOTE : Severity.WARNING,
              PlacementRules.MAPPINGS,
              "mapping-rule-format is json, so queue-mappings is ignored")
          .relatedTo(PlacementRules.FORMAT)
          .manualFix(
              hasJson
                  ? "Remove it"
                  : "Set the format to legacy, and run 'queues convert-rules' if JSON is"
                      + " wanted");
    }
    for (PlacementRule rule : rules.rules()) {
      if (rule.matchesLiteralStar()) {
        context
            .warning(
                rule.key(), "the mapping " + rule + " matches nobody, since * is no wildcard there")
            .subject(rule.toString())
            .manualFix("Write u:%user for everyone, or remove the mapping");
      }
    }
    for (String field : rules.unknownFields()) {
      context
          .warning(
              PlacementRules.JSON,
              "the placement rules have a field '" + field + "', which Hadoop passes over")
          .subject(field)
          .manualFix("Correct its name, or remove it");
    }
  }

  private static void reportUnread(Context context, String json, boolean hasLegacy) {
    context
        .warning(
            PlacementRules.FORMAT,
            "there are JSON placement rules, but they are ignored until mapping-rule-format is"
                + " json")
        .relatedTo(json)
        .unsafeFix(
            "Set it to json",
            "submissions start to go where those rules say"
                + (hasLegacy ? ", and queue-mappings is ignored" : ""),
            context.view().set(PlacementRules.FORMAT, "json"));
  }

  @Override
  public Doc doc() {
    return Doc.of("Placement rules are configured, but the ResourceManager passes over them.")
        .why(
            "`mapping-rule-format` selects the legacy or the JSON rules, and the other set is"
                + " ignored without a word. So are unknown JSON fields, and JSON rules before"
                + " Hadoop 3.4. The legacy `u:*:queue` matches nobody.")
        .fix(
            "Setting the format to `json` is unsafe, because it wakes rules that have never"
                + " applied. The rest is manual.")
        .source("Seen on Hadoop 3.4.2.")
        .shownBy(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=1w",
                "mapping-rule-json={\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\"}]}"));
  }
}
