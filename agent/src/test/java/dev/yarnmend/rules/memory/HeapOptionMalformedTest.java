package dev.yarnmend.rules.memory;

import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Severity;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapOptionMalformedTest {
  private static final String KEY = "mapreduce.map.java.opts";

  private final RuleCase.Subject rule = rule("heap-option-malformed");

  @Test
  void formsThatJavaRefusesAreErrors() {
    List.of("-Xmx2048", "-Xmx1.5g", "-Xmx1024mb", "-Xmx 1g", "Xmx1g", "-xmx1g", "1024m")
        .forEach(options -> rule.on(KEY, options).finds(ERROR, KEY));
  }

  @Test
  void bytesUnitsAndVariablesAreLeftAlone() {
    List.of("-Xmx825955249", "-Xmx2G -ea", "-Xmx1048576k", "-Xmx${heap}m")
        .forEach(options -> rule.on(KEY, options).findsNothing());
  }

  @Test
  void initialHeapMustNotExceedTheLargest() {
    String key = "mapreduce.reduce.java.opts";
    rule.on(key, "-Xms2g -Xmx800m").finds(Severity.ERROR, key);
    rule.on(key, "-Xms1g -Xmx1024m").findsNothing();
  }
}
