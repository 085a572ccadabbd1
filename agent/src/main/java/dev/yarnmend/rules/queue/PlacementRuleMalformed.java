package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Doc;

final class PlacementRuleMalformed extends RepairingRule {
  PlacementRuleMalformed() {
    super(
        "placement-rule-malformed",
        QueueFault.Kind.PLACEMENT_SYNTAX,
        "Correct the rule, or remove it");
  }

  @Override
  public Doc doc() {
    return Doc.of("A queue mapping or JSON placement rule cannot be parsed.")
        .why(
            "Every word is case-sensitive. Cloudera's documentation spells the fallbacks Skip,"
                + " PlaceDefault and Reject, but the ResourceManager takes only `skip`,"
                + " `placeDefault` and `reject`.")
        .symptom(
            "IllegalArgumentException: PlaceDefault",
            "Illegal queue mapping",
            "unknown mapping prefix",
            "Rule policy is undefined",
            "Cannot match '*' for groups")
        .fix("Safe for a word in the wrong case, which alone is changed; otherwise manual.")
        .safeBecause(SAFE_BECAUSE)
        .source(SOURCE)
        .example(
            queues(
                "3.4.3",
                "root.queues=default",
                "root.default.capacity=1w",
                "mapping-rule-format=json",
                "mapping-rule-json={\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\",\"fallbackResult\":\"PlaceDefault\"}]}"))
        .build();
  }
}
