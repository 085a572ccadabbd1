package dev.yarnmend.rules.property;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.ERROR;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.testing.RuleCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassMisnamedTest {
  private static final String KEY = "yarn.resourcemanager.scheduler.class";
  private static final String FAIR =
      "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler";

  private final RuleCase.Subject rule = rule("class-misnamed");

  @Test
  void slipOrWrongPackageIsCorrected() {
    List.of(
            "FairScheduler",
            FAIR.replace(".fair.", "."),
            FAIR.replace("FairScheduler", "FairSchedular"))
        .forEach(name -> rule.on(KEY, name).finds(ERROR, KEY).withFix(UNSAFE).fixesTo(KEY, FAIR));
  }

  @Test
  void classOfTheSitesOwnIsLeftAlone() {
    List.of(
            "\n" + FAIR + "\n",
            "com.example.FairScheduler",
            "org.apache.hadoop.yarn.sls.scheduler.SLSFairScheduler")
        .forEach(name -> rule.on(KEY, name).findsNothing());
  }
}
