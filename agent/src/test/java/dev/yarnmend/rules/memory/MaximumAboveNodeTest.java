package dev.yarnmend.rules.memory;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class MaximumAboveNodeTest {
  private static final String KEY = "yarn.scheduler.maximum-allocation-mb";
  private static final String NODE = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("maximum-above-node");

  @Test
  void maximumThatNoNodeReachesIsANote() {
    rule.on(Example.of(KEY, "16384").with(NODE, "8192")).finds(NOTE, KEY);
    rule.on(Example.of(KEY, "8192").with(NODE, "8192")).findsNothing();
  }

  @Test
  void defaultMaximumAndUnknownNodesAreLeftAlone() {
    rule.on(NODE, "4096").findsNothing();
    rule.on(KEY, "16384").findsNothing();
  }
}
