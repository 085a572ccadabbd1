package dev.yarnmend.ambari;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.ConfigStore;
import dev.yarnmend.ambari.standin.Operations;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.Ports;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is Ambari's own in reading and writing, through the command line. */
class AmbariServerIT {
  private static final String WHITELIST = "yarn.nodemanager.env-whitelist";
  private static final String MEMORY = "yarn.nodemanager.resource.memory-mb";
  private static final Map<String, String> PADDED = Map.of(WHITELIST, "JAVA_HOME, TZ");

  @TempDir Path dir;
  private AmbariServer server = Clusters.small(Release.V2_7, "c1", PADDED);

  @AfterEach
  void stop() {
    server.close();
  }

  private void replace(AmbariServer other) {
    server.close();
    server = other;
  }

  private Result as(Account account, String... words) {
    return Result.yarnmend(
        Stream.concat(Stream.of(words), Clusters.flags(server, account, dir).stream()).toArray());
  }

  private Result succeed(String... words) {
    Result result = as(Account.FIXER, words);
    assertThat(result.status()).as(result.toString()).isLessThan(2);
    return result;
  }

  private void assertFixRefused(Account account, String cause) {
    int versions = server.configs.history().size();
    Result result = as(account, "fix");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(cause).doesNotContain("may be in place");
    assertThat(server.configs.history()).hasSize(versions);
  }

  private int groupOf(String name, String host, String type, String key, String value) {
    return server.configs.addGroup(name, List.of(host), Map.of(type, Map.of(key, value)));
  }

  /** Makes edits for the NodeManagers of one view, as a rule would. */
  private Draft editOnly(String group, String key, String value) {
    try (Target target = Clusters.open(server, Account.FIXER, Hints.NONE)) {
      Snapshot snapshot = target.read();
      View view =
          snapshot.cluster().views(Role.NODEMANAGER).stream()
              .filter(own -> Objects.equals(own.group(), group))
              .findFirst()
              .orElseThrow();
      Draft draft = snapshot.edit(List.of(view.edit(ConfigFile.YARN_SITE, key, value)));
      draft.write("test");
      return draft;
    }
  }

  @Test
  void readOnlyAccountGetsFindingsOncePerGroupWithTheirOrigin() {
    groupOf("big", Clusters.BIG_WORKER, "yarn-site", WHITELIST, "JAVA_HOME, LANG");
    groupOf("empty", "127.0.0.9", "yarn-site", WHITELIST, "JAVA_HOME, PATH");

    JsonNode report =
        as(Account.VIEWER, "check", "--rule=whitelist-entry-padded", "--format=json").json();

    assertThat(report.path("facts").path("distribution").asText()).isEqualTo("hdp-2.6");
    assertThat(
            report
                .path("findings")
                .valueStream()
                .map(finding -> finding.path("group").asText() + " " + finding.path("origin")))
        .containsExactly(
            "null {\"kind\":\"config\",\"name\":\"yarn-site\"}",
            "big {\"kind\":\"override\",\"name\":\"yarn-site in group big\"}");
  }

  @Test
  void requestsDoNotGrowWithTheHosts() {
    List<Integer> requests = new ArrayList<>();
    for (int hosts : List.of(50, 5000)) {
      replace(Clusters.large(hosts, 20));
      try (Target target = Clusters.open(server, Account.VIEWER, Hints.NONE)) {
        List<View> views = target.read().cluster().views(Role.NODEMANAGER);
        assertThat(views).hasSize(21);
        assertThat(views.stream().mapToInt(view -> view.hosts().size()).sum()).isEqualTo(hosts + 2);
      }
      requests.add(server.log.size());
    }
    assertThat(requests).containsExactly(5, 5);
  }

  @Test
  void fixIsOneNotedVersionAndRepairsTheOverrideThatWouldHideIt() {
    int group =
        server.configs.addGroup(
            "big",
            List.of(Clusters.BIG_WORKER),
            Map.of(
                "yarn-site",
                Map.of(WHITELIST, "JAVA_HOME, LANG", MEMORY, "65536"),
                "yarn-env",
                Map.of("heap", "2048")));
    int versions = server.configs.history().size();

    succeed("fix");

    assertThat(
            server.configs.history().stream()
                .skip(versions)
                .map(saved -> saved.group() + " " + saved.note()))
        .containsExactly(
            "-1 yarnmend: whitelist-entry-padded", group + " yarnmend: whitelist-entry-padded");
    assertThat(server.configs.get(group, "yarn-site"))
        .isEqualTo(Map.of(WHITELIST, "JAVA_HOME,LANG", MEMORY, "65536"));
    assertThat(server.configs.get(group, "yarn-env")).isEqualTo(Map.of("heap", "2048"));
  }

  @Test
  void changeThatOnlyOneGroupNeedsBecomesItsOverride() {
    int group = groupOf("big", Clusters.BIG_WORKER, "yarn-site", MEMORY, "65536");

    editOnly("big", "yarn.example", "x");
    editOnly("big", WHITELIST, null);

    assertThat(server.configs.get("yarn-site"))
        .containsAllEntriesOf(PADDED)
        .doesNotContainKey("yarn.example");
    assertThat(server.configs.get(group, "yarn-site"))
        .isEqualTo(Map.of(MEMORY, "65536", "yarn.example", "x", WHITELIST, ""));
    assertThat(editOnly(null, "yarn.other", "y").warnings())
        .containsExactly("the hosts of group big inherit the change to yarn.other");
  }

  @Test
  void hostInAnotherServicesGroupIsNotRepairedAtTheOthersExpense() {
    groupOf("big", Clusters.BIG_WORKER, "core-site", "io.file.buffer.size", "1");

    assertThatThrownBy(() -> editOnly("big", "yarn.example", "x"))
        .hasMessageContaining("in no config group of YARN");
  }

  @Test
  void groupWithAPasswordIsLeftToTheOperator() {
    int group =
        server.configs.addGroup(
            "big",
            List.of(Clusters.BIG_WORKER),
            Map.of(
                "yarn-site",
                Map.of(
                    WHITELIST,
                    "JAVA_HOME, LANG",
                    "key" + ConfigStore.DECLARED_PASSWORD,
                    "canary")));

    assertThat(succeed("fix").out()).contains("yarn-site in group big holds a password");
    assertThat(server.configs.get(group, "yarn-site")).containsValue("canary");
    assertThat(server.configs.get("yarn-site")).containsEntry(WHITELIST, "JAVA_HOME,TZ");
  }

  @Test
  void deprecatedNameIsEditedWhereItStands() {
    server.configs.set("mapred-site", "mapred.acls.enabled", "false");

    succeed("fix", "--job-acls=on");

    assertThat(server.configs.get("mapred-site"))
        .containsEntry("mapred.acls.enabled", "true")
        .doesNotContainKey("mapreduce.cluster.acls.enabled");
  }

  @Test
  void undoHoldsTheHookUntilTheNextFix() {
    succeed("fix");
    succeed("undo");
    assertThat(server.configs.get("yarnmend-env"))
        .containsEntry("hook_hold", "whitelist-entry-padded");

    succeed("fix");
    assertThat(server.configs.get("yarnmend-env")).containsEntry("hook_hold", "");
    assertThat(succeed("history").out()).contains("whitelist-entry-padded", "undone");
  }

  @Test
  void undoPassesOverADeletedGroup() {
    int group = groupOf("big", Clusters.BIG_WORKER, "yarn-site", WHITELIST, "JAVA_HOME, LANG");
    succeed("fix");
    server.configs.deleteGroup(group);

    succeed("undo");

    assertThat(server.configs.get("yarn-site")).containsAllEntriesOf(PADDED);
  }

  @Test
  void fixesAgainAfterARevertInAmbari() {
    ConfigStore.Saved broken =
        server.configs.history().stream()
            .filter(saved -> saved.service().equals("YARN"))
            .reduce((a, b) -> b)
            .orElseThrow();
    succeed("fix");
    server.configs.revertTo(broken);

    succeed("fix");

    assertThat(server.configs.get("yarn-site")).containsEntry(WHITELIST, "JAVA_HOME,TZ");
  }

  @Test
  void editInTheInstantBeforeTheWriteIsPutBack() {
    server.faults =
        request -> {
          if (request.startsWith("PUT")
              && !server.configs.get("yarn-site").containsKey(MEMORY)
              && server.log.stream().filter(line -> line.startsWith("PUT")).count() == 1) {
            server.configs.set("yarn-site", MEMORY, "4096");
          }
          return AmbariServer.Fault.NONE;
        };

    Result result = as(Account.FIXER, "fix");

    assertThat(result.err()).contains("somebody changed yarn-site", "nothing was changed");
    assertThat(server.configs.get("yarn-site"))
        .containsEntry(MEMORY, "4096")
        .containsAllEntriesOf(PADDED);
  }

  @Test
  void sameFixFromAnotherHostStands() {
    Map<String, String> theirs = server.configs.get("yarn-site");
    theirs.putAll(Map.of(WHITELIST, "JAVA_HOME,TZ", MEMORY, "4096"));
    server.faults =
        request -> {
          if (request.startsWith("PUT")) {
            server.configs.save("yarn-site", "yarnmend-after-1", theirs, Json.object());
          }
          return AmbariServer.Fault.NONE;
        };

    assertThat(as(Account.FIXER, "fix").err())
        .contains("another yarnmend run has just changed YARN", "nothing was changed");
    assertThat(server.log).filteredOn(line -> line.startsWith("PUT")).hasSize(1);
    assertThat(server.configs.get("yarn-site")).isEqualTo(theirs);
  }

  @Test
  void firstServiceIsTakenBackWhenTheSecondFails() {
    Object before = server.configs.content();
    server.faults =
        request ->
            request.startsWith("PUT")
                    && server.log.stream().filter(line -> line.startsWith("PUT")).count() == 2
                ? AmbariServer.Fault.ERROR
                : AmbariServer.Fault.NONE;

    Result result = as(Account.FIXER, "fix", "--job-acls=on");

    assertThat(result.err()).contains("500: Server Error", "nothing was changed");
    assertThat(server.log).filteredOn(line -> line.startsWith("PUT")).hasSize(3);
    assertThat(server.configs.content()).isEqualTo(before);
  }

  @Test
  void missingRightIsNamedBeforeAnyWrite() {
    assertFixRefused(Account.SVCOP, "lacks the right SERVICE.MODIFY_CONFIGS");
    assertThat(server.log).noneMatch(line -> line.startsWith("PUT"));
    assertThat(as(Account.NOROLE, "check").err()).contains("Cluster User");
  }

  @Test
  void writesNothingInAnUpgrade() {
    server.operations.addUpgrade("HOLDING", false);
    assertFixRefused(Account.FIXER, "a stack upgrade is under way");
    server.operations.addUpgrade("ABORTED", true);
    assertFixRefused(Account.FIXER, "a stack upgrade is paused");
    server.operations.addUpgrade("COMPLETED", false);
    succeed("fix");
  }

  @Test
  void writesNothingWhileATaskRunsOnYarn() {
    server.operations.begin("Apply Fixes", "YARNMEND_MASTER", Clusters.MASTER);
    server.operations.begin("Restart HDFS", "DATANODE", Clusters.WORKER);
    for (String name : List.of("Restart NodeManagers", "yarnmend: a rollout that was killed")) {
      Operations.Task task = server.operations.begin(name, "NODEMANAGER", Clusters.WORKER);
      assertFixRefused(Account.FIXER, "(" + name + ") is still at work on YARN");
      task.status = "COMPLETED";
    }
    succeed("fix");
  }

  @Test
  void wrongLoginUrlOrClusterIsExplained() {
    String password = "--password-file=" + Folders.write(dir.resolve("wrong"), "canary");
    assertThat(Result.yarnmend("check", "--ambari", server.url(), "--user=fixer", password).err())
        .contains("does not accept the user name fixer")
        .doesNotContain("canary");
    assertThat(Result.yarnmend("check", "--ambari", server.url()).err()).contains("give --user");
    assertThat(Result.yarnmend("check", "--ambari", "http://" + Ports.freeAddress()).err())
        .contains("no reply from");
    String right = "--password-file=" + Folders.write(dir.resolve("right"), Account.PASSWORD);
    assertThat(
            Result.yarnmend("check", "--ambari", server.url() + "/other", "--user=fixer", right)
                .err())
        .contains("is not an Ambari server");
    assertThat(
            Result.yarnmend("check", "--ambari", server.url() + "/api/v1/", "--user=fixer", right)
                .out())
        .contains("target: " + server.url() + "/clusters/c1\n");
    for (Account account : List.of(Account.ADMIN, Account.FIXER)) {
      assertThat(as(account, "fix", "--cluster=c2").err())
          .contains("has no cluster named 'c2'; it has c1");
    }
  }

  @Test
  void namesAndValuesStayText() {
    replace(Clusters.small(Release.V2_7, "a/b?c=d&e#f %20+\u00e9", PADDED));
    groupOf(
        "$(id) {{x}} \u001b[2J", Clusters.BIG_WORKER, "yarn-site", WHITELIST, "JAVA_HOME, LANG");
    String set = "--set=yarn-site:example={{PWD}} {% x %} {{hadoop_home}}";

    assertThat(succeed("fix", set).out()).contains("they are quoted").doesNotContain("\u001b");

    assertThat(server.configs.get("yarn-site"))
        .containsEntry("example", "{{ '{{' }}PWD}} {{ '{%' }} x %} {{hadoop_home}}");
    assertThat(succeed("check", set, "--format=json").rules()).doesNotContain("property-differs");
    assertThat(succeed("fix", "--set=yarn-site:a/b=c").out())
        .contains("Ambari drops any key that contains a slash");
  }

  @Test
  void noPasswordReachesOutputPlanOrJournal() {
    server.configs.set(
        "yarn-site",
        Map.of(
            "yarn.nodemanager.env-vault",
            "canary-beside-the-edit",
            "yarn.nodemanager.env-whitelist.password",
            "canary-in-clear",
            "yarn.key" + ConfigStore.DECLARED_PASSWORD,
            "canary-declared"));
    server.configs.set("yarn-env", "content", "export YARN_OPTS=-Dtrust.password=canary-script");

    List<Result> results =
        List.of(
            succeed("check", "--format=json"),
            succeed("fix", "--save-plan=" + dir.resolve("state-plan.json")),
            succeed("fix", "--plan=" + dir.resolve("state-plan.json"), "--format=json"),
            succeed("history"),
            succeed("undo"));

    assertThat(
            results
                + " "
                + Folders.content(dir.resolve("state"))
                + Folders.read(dir.resolve("state-plan.json"))
                + server.log)
        .contains("JAVA_HOME,TZ")
        .doesNotContain("canary");
    assertThat(server.configs.get("yarn-site"))
        .containsValues("canary-declared", "canary-in-clear");
  }
}
