package dev.yarnmend.rules.memory;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapAboveContainerTest {
  private static final String OPTIONS = "mapreduce.map.java.opts";
  private static final String MEMORY = "mapreduce.map.memory.mb";

  private final RuleCase.Subject rule = rule("heap-above-container");

  @Test
  void lastHeapOptionIsLowered() {
    rule.on(Example.of(MEMORY, "2048").with(OPTIONS, "-Xmx1g -Da=b -Xmx2G -ea"))
        .finds(WARNING, OPTIONS)
        .withFix(UNSAFE)
        .fixesTo(OPTIONS, "-Xmx1g -Da=b -Xmx1638m -ea");
  }

  @Test
  void sharedOptionsStayForTheOtherTask() {
    rule.on(
            Example.of(MEMORY, "2048")
                .with("mapreduce.reduce.memory.mb", "4096")
                .with("mapred.child.java.opts", "-Xmx3g"))
        .finds(WARNING, "mapred.child.java.opts")
        .fixesTo(OPTIONS, "-Xmx1638m");
  }

  @Test
  void initialHeapMakesItManual() {
    rule.on(Example.of(MEMORY, "2048").with(OPTIONS, "-Xms2g -Xmx2g")).withFix(MANUAL);
  }

  @Test
  void bytesAutomaticSizesAndRoundedContainersAreLeftAlone() {
    rule.on(Example.of(MEMORY, "1024").with(OPTIONS, "-Xmx825955249")).findsNothing();
    List.of("0", "-1")
        .forEach(size -> rule.on(Example.of(MEMORY, size).with(OPTIONS, "-Xmx8g")).findsNothing());
    rule.on(Example.of(MEMORY, "512").with(OPTIONS, "-Xmx800m")).findsNothing();
  }
}
