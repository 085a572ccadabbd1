package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Keys.AUX_SERVICES;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class AuxServiceUnlistedTest {
  private final RuleCase.Subject rule = rule("aux-service-unlisted");

  private static Example listing(String services) {
    return Example.of(AUX_SERVICES, services)
        .with(NodeRules.classKey("spark_shuffle"), "a.Service");
  }

  @Test
  void classAloneStartsNothing() {
    rule.on(listing("mapreduce_shuffle")).finds(WARNING, AUX_SERVICES).saying("spark_shuffle");
  }

  @Test
  void listedServiceAndVendorsSparesAreLeftAlone() {
    rule.on(listing("mapreduce_shuffle, spark_shuffle")).findsNothing();
    rule.on(listing("mapreduce_shuffle").option("distribution", "hdp-2.6")).findsNothing();
  }
}
