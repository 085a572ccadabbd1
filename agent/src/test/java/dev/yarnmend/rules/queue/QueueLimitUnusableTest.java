package dev.yarnmend.rules.queue;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueLimitUnusableTest {
  private static final String PREFIX = QueueTree.PREFIX;
  private final RuleCase.Subject rule = rule("queue-limit-unusable");

  private static Example tree(String property) {
    return TreeRule.queues(
        "3.4.3",
        "root.queues=default,etl",
        "root.default.capacity=5",
        "root.etl.capacity=95",
        property);
  }

  @ParameterizedTest
  @CsvSource({
    "maximum-applications,0,1",
    "maximum-am-resource-percent,50,1",
    "root.etl.maximum-am-resource-percent,20,0.2",
    "root.etl.user-limit-factor,0,-1"
  })
  void numberThatCannotBeMeant(String key, String bad, String good) {
    rule.on(tree(key + "=" + bad)).finds(WARNING, PREFIX + key);
    rule.on(tree(key + "=" + good)).findsNothing();
  }

  @Test
  void defaultLabelNeedsACapacity() {
    String key = PREFIX + "root.etl.accessible-node-labels.gpu.capacity";
    Example labelled =
        tree("root.etl.default-node-label-expression=gpu").with("yarn.node-labels.enabled", "true");
    rule.on(labelled).finds(WARNING, key);
    rule.on(
            labelled
                .with(key, "100")
                .with(PREFIX + "root.accessible-node-labels.gpu.capacity", "100"))
        .findsNothing();
  }

  @Test
  void maximumMustHoldAMaster() {
    Example jobs = tree("root.default.maximum-capacity=10").with(Deployment.FRAMEWORK, "yarn");
    rule.on(jobs).findsNothing();
    rule.on(jobs.option("nodemanagers", "1"))
        .finds(WARNING, PREFIX + "root.default.maximum-capacity");
    rule.on(jobs.option("nodemanagers", "2")).findsNothing();
  }
}
