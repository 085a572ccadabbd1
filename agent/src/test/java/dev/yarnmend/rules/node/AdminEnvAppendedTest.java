package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.Severity.NOTE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

class AdminEnvAppendedTest {
  private static final String KEY = "yarn.nodemanager.admin-env";

  private final RuleCase.Subject rule = rule("admin-env-appended");

  @Test
  void singleValueIsAWarningAndALostDefaultANote() {
    rule.on(KEY, "TZ=Etc/UTC").finds(WARNING, KEY);
    rule.on(KEY, "LD_LIBRARY_PATH=/opt/lib").finds(NOTE, KEY);
  }

  @Test
  void pathListBesideTheDefaultIsLeftAlone() {
    rule.on(KEY, "MALLOC_ARENA_MAX=$MALLOC_ARENA_MAX,LD_LIBRARY_PATH=/opt/lib").findsNothing();
  }
}
