package dev.yarnmend.rules.property;

import static dev.yarnmend.cluster.Safety.MANUAL;
import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropertyMisspeltTest {
  private static final String MEMORY = "yarn.nodemanager.resource.memory-mb";

  private final RuleCase.Subject rule = rule("property-misspelt");

  @Test
  void slipIsRenamed() {
    for (String slip :
        List.of(
            "yarn.nodemanager.resource.memory.mb",
            "yarn.nodemanager.resources.memory-mb",
            "yarn.nodemanger.resource.memroy-mb",
            "yarn.NodeManager.resource.memory_mb",
            "yarn.nodemanager.resource.memory",
            "yarn.nodemanager.memory-mb",
            "yarn.nodemanager.resource.memory\u2013mb")) {
      rule.on(slip, "4096")
          .finds(WARNING, slip)
          .saying("did you mean " + MEMORY + "?")
          .withFix(UNSAFE)
          .fixesTo(MEMORY, "4096")
          .fixesTo(slip, null);
    }
  }

  @Test
  void slipBeforeAnHaIdKeepsTheId() {
    rule.on(
            Example.of("yarn.resourcemanager.ha.rm-ids", "rm1,rm2")
                .with("yarn.resourcemanager.webapp.adress.rm1", "a:8088"))
        .saying("yarn.resourcemanager.webapp.address.rm1?");
  }

  @Test
  void slipThatChangesNothingIsANote() {
    rule.on(
            Example.of("yarn.nodemanager.log.retain-second", "604800")
                .with("yarn.log-aggregation-enable", "true"))
        .finds(NOTE, "yarn.nodemanager.log.retain-second");
  }

  @Test
  void valueUnderTheRightNameIsNotOverwritten() {
    rule.on(Example.of("yarn.nodemanager.resource.memory.mb", "4096").with(MEMORY, "2048"))
        .withFix(MANUAL);
  }

  @Test
  void vendorsAndSitesOwnKeysAreLeftAlone() {
    for (String key :
        List.of(
            "yarn.nodemanager.kill-escape.user",
            "yarn.cluster.scaling.recommendation.enable",
            "yarn.nodemanager.aux-services.spark2_shuffle.class",
            "mapreduce.map.env.TZ",
            "yarn.resourcemanager.address.a",
            "yarn.scheduler.increment-allocation-mb",
            "mapreduce.job.min.split.locations",
            "yarn.acme.team")) {
      rule.on(key, "1").findsNothing();
    }
    rule.on(
            Example.of("yarn.nodemanager.local-dir", "/a")
                .with("yarn.nodemanager.local-dirs", "${yarn.nodemanager.local-dir}"))
        .findsNothing();
  }

  @Test
  void sitesOwnFormatOrServiceIsNoSlip() {
    String service = "yarn.nodemanager.aux-services.mapreduce_shufflex.class";
    rule.on("yarn.log-aggregation.file-controller.IFile.class", "a.B").findsNothing();
    rule.on(Example.of(service, "a.B").with("yarn.nodemanager.aux-services", "mapreduce_shufflex"))
        .findsNothing();
    rule.on(service, "a.B").finds(Severity.WARNING, service);
  }
}
