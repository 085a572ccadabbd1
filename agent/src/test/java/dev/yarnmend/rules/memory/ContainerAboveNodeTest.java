package dev.yarnmend.rules.memory;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class ContainerAboveNodeTest {
  private static final String NODE = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("container-above-node");

  private static Example node(String megabytes) {
    return Example.of("mapreduce.framework.name", "yarn").with(NODE, megabytes);
  }

  @Test
  void masterMustFitOnANode() {
    rule.on(node("1024")).finds(ERROR, NODE).withFix(MANUAL);
    rule.on(node("1024").with("yarn.app.mapreduce.am.resource.mb", "1024")).findsNothing();
  }

  @Test
  void loneNodeMustHoldATaskBesideIt() {
    rule.on(node("2048").option("nodemanagers", "1")).saying("together");
    rule.on(node("2048").option("nodemanagers", "2")).findsNothing();
  }

  @Test
  void detectedHardwareAndUncountedCoresAreLeftAlone() {
    rule.on(
            node("-1")
                .with("yarn.nodemanager.resource.detect-hardware-capabilities", "true")
                .with("mapreduce.map.memory.mb", "16384")
                .with("mapreduce.map.cpu.vcores", "16"))
        .findsNothing();
  }
}
