package dev.yarnmend.rules.node;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.SAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuxServiceNameInvalidTest {
  private static final String KEY = "yarn.nodemanager.aux-services";

  private final RuleCase.Subject rule = rule("aux-service-name-invalid");

  @Test
  void oldNameOfTheShuffleIsReplaced() {
    List.of("mapreduce.shuffle", "mapreduce-shuffle")
        .forEach(
            name ->
                rule.on(Example.of(KEY, name).option("hadoop", "3.4.3"))
                    .finds(ERROR, KEY)
                    .withFix(SAFE)
                    .fixesTo(KEY, "mapreduce_shuffle"));
  }

  @Test
  void otherNamesAreForTheOperator() {
    rule.on(KEY, "mapreduce_shuffle;spark_shuffle").finds(ERROR, KEY).withFix(MANUAL);
  }

  @Test
  void digitsAndAmbarisPlaceholderAreLeftAlone() {
    rule.on(KEY, "mapreduce_shuffle,spark2_shuffle,{{timeline_collector}}").findsNothing();
  }
}
