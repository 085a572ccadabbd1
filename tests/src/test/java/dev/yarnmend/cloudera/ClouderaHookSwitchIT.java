package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The restart hook's line in the environment valve. */
class ClouderaHookSwitchIT extends AgainstStandIn {
  @ParameterizedTest
  @ValueSource(strings = {"", "A=b", "A=b\n", "A=b\r\nC=d"})
  void enablingAndDisablingTheHookRestoresTheValve(String valve) {
    estate.yarn().config.compute(ENVIRONMENT, (name, old) -> valve.isEmpty() ? null : valve);
    Map<String, String> before = estate.content();
    assertThat(run("cloudera-hook", "enable", "--job-acls", "on").out()).contains("stale");
    assertThat(estate.yarn().config.get(ENVIRONMENT))
        .startsWith(valve)
        .endsWith("YARNMEND_HOOK=v1:distribution=cdp-7.3.2:hadoop=3.4.1:job-acls=on:hook-mode=fix");
    assertThat(run("cloudera-hook", "enable", "--job-acls", "on").out()).contains("already");
    run("cloudera-hook", "disable");
    assertThat(estate.content()).isEqualTo(before);
  }

  @Test
  void hooksCopyFollowsTheServiceAndKeepsHolds() {
    Map<String, String> ours = estate.addService(Estate.OURS, "YARNMEND").config;
    run("cloudera-hook", "enable");
    assertThat(run("check").out()).contains("did not run").doesNotContain("drifted");
    ours.put("set", "yarn-site:a=b|yarn-site:c=d,e");
    assertThat(run("check").out()).contains("drifted");
    assertThat(run("fix").out()).contains("brought up to date", "stale").doesNotContain("drifted");
    assertThat(estate.yarn().config.get(ENVIRONMENT))
        .contains(":set=yarn-site@3Aa@3Db:set=yarn-site@3Ac@3Dd@2Ce");
    assertThat(run("undo").out()).contains("stale");
    assertThat(estate.yarn().config.get(ENVIRONMENT)).endsWith(":hook-hold=whitelist-name-missing");
    run("cloudera-hook", "disable");
    run("cloudera-hook", "enable");
    assertThat(estate.yarn().config.get(ENVIRONMENT)).endsWith(":hook-hold=whitelist-name-missing");
    run("fix");
    assertThat(estate.yarn().config.get(ENVIRONMENT)).doesNotContain("hook-hold");
  }

  @Test
  void undoIsRefusedWhileItsHoldCannotReachTheHook() {
    run("cloudera-hook", "enable");
    run("fix");
    estate.yarn().config.merge(ENVIRONMENT, "\nAWS_SECRET=hunter2", String::concat);
    manager.redaction = value -> value.replace("hunter2", "REDACTED");
    Map<String, String> before = estate.content();
    assertThat(attempt("undo").err())
        .contains("give it the line YARNMEND_HOOK=", "hook-hold=whitelist-name-missing");
    assertThat(estate.content()).isEqualTo(before);
    estate
        .yarn()
        .config
        .compute(
            ENVIRONMENT, (name, old) -> old.replace("\n", ":hook-hold=whitelist-name-missing\n"));
    run("undo");
    assertThat(estate.group("NODEMANAGER").config).doesNotContainKey(WHITELIST);
  }

  @Test
  void lineThatFailsValidationIsTakenOutAgain() {
    estate.yarn().config.put(ENVIRONMENT, "A=b");
    manager.validation = (name, value) -> value.contains("YARNMEND_HOOK") ? "ERROR" : "OK";
    assertThat(attempt("cloudera-hook", "enable").err()).contains("the state ERROR");
    assertThat(estate.yarn().config).containsEntry(ENVIRONMENT, "A=b");
  }

  @Test
  void settingThatReadsAsRedactedIsNotCopied() {
    estate.addService(Estate.OURS, "YARNMEND").config.put("classpath_add", "/opt/aws/*");
    manager.redaction = value -> value.equals("/opt/aws/*") ? "REDACTED" : value;
    run("cloudera-hook", "enable", "--classpath-add", "/opt/aws/*");
    assertThat(estate.yarn().config.get(ENVIRONMENT))
        .contains(":classpath-add=/opt/aws/@2A")
        .doesNotContain("REDACTED");
  }
}
