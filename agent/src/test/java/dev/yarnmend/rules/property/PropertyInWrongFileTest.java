package dev.yarnmend.rules.property;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropertyInWrongFileTest {
  private static final String MEMORY = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("property-in-wrong-file");

  @Test
  void daemonsSettingIsMovedToYarnSite() {
    for (String file : List.of("mapred-site.xml", "core-site.xml", "capacity-scheduler.xml")) {
      RuleCase found =
          rule.on(new Example().in(file, MEMORY, "49152"))
              .finds(WARNING, MEMORY)
              .withFix(UNSAFE)
              .fixesTo(MEMORY, "49152");
      assertThat(found.finding().fix().edits())
          .extracting(edit -> edit.file().fileName(), Edit::to)
          .containsExactly(tuple(file, null), tuple("yarn-site.xml", "49152"));
    }
  }

  @Test
  void historyServerDoesNotTakeItsSettingsFromYarnSite() {
    rule.on(new Example().in("yarn-site.xml", "mapreduce.jobhistory.max-age-ms", "1000"))
        .finds(WARNING, "mapreduce.jobhistory.max-age-ms")
        .fixesTo("mapreduce.jobhistory.max-age-ms", "1000");
  }

  @Test
  void keyThatWorksWhereItStandsIsLeftAlone() {
    rule.on(
            new Example()
                .in("yarn-site.xml", "yarn.app.mapreduce.am.resource.mb", "1024")
                .in("yarn-site.xml", "yarn.scheduler.capacity.maximum-applications", "5"))
        .findsNothing();
    rule.on(Example.of(MEMORY, "4096").in("mapred-site.xml", MEMORY, "4096")).findsNothing();
  }
}
