package dev.yarnmend.rules.memory;

import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class NodeMemoryAboveRamTest {
  private static final String NODE = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("node-memory-above-ram");

  @Test
  void defaultIsTooMuchForASmallMachine() {
    rule.on(new Example().hostMemory(4096)).finds(WARNING, NODE).saying("8192 MB by default");
    rule.on(Example.of(NODE, "3072").hostMemory(4096)).findsNothing();
  }

  @Test
  void detectedHardwareIsLeftAlone() {
    rule.on(
            Example.of("yarn.nodemanager.resource.detect-hardware-capabilities", "true")
                .hostMemory(4096))
        .findsNothing();
    rule.on(new Example()).isNotChecked("--on-host");
  }
}
