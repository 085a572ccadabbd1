package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.harness.Child;
import dev.yarnmend.harness.Ports;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.cloudera.ClouderaTargets;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line against the stand-in. Values and origins are checked on the server's side. */
class ClouderaServerIT {
  private static final String WHITELIST = "yarn_nodemanager_env_whitelist";
  private static final String ADDED = ",HADOOP_HOME,PATH,LANG,TZ";
  private static final String JOB_ACLS = Estate.property("mapreduce.cluster.acls.enabled", "true");
  private static final String SERVICE_VALVE = "yarn_service_config_safety_valve";
  private static final String ENVIRONMENT = "yarn_service_env_safety_valve";

  @TempDir Path dir;
  private Estate estate;
  private ManagerStandIn manager;

  @BeforeEach
  void start() throws IOException {
    start(Estate.of("7.3.2", 6, 2));
  }

  private void start(Estate other) throws IOException {
    if (manager != null) {
      manager.close();
    }
    estate = other.deployAll();
    manager = new ManagerStandIn(estate);
  }

  @AfterEach
  void stop() {
    manager.close();
  }

  private Result as(String user, String password, String url, Object... words) {
    List<Object> arguments = new ArrayList<>(List.of(words));
    arguments.addAll(
        List.of(
            "--cloudera",
            url,
            "--user",
            user,
            "--password-file",
            Folders.write(dir.resolve("login"), password),
            "--state-dir",
            dir.resolve("state")));
    return Result.yarnmend(arguments.toArray());
  }

  private Result attempt(Object... words) {
    return as(ManagerStandIn.CONFIGURATOR, ManagerStandIn.PASSWORD, manager.url(), words);
  }

  private Result run(Object... words) {
    Result result = attempt(words);
    assertThat(result.status()).as(result.toString()).isLessThan(2);
    return result;
  }

  /** What a fix wrote, without white space between tags. An undo must then restore everything. */
  private Map<String, String> written(Object... options) {
    Map<String, String> before = estate.content();
    run(Stream.concat(Stream.of("fix"), Stream.of(options)).toArray());
    Map<String, String> written = estate.content();
    written.entrySet().removeAll(before.entrySet());
    written.replaceAll((name, value) -> value.replaceAll(">\\s+<", "><"));
    run("undo");
    assertThat(estate.content()).isEqualTo(before);
    return written;
  }

  private Map<String, String> writtenBySet(String assignment) {
    return written("--rule", "property-differs", "--set", assignment);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5.13.0", "6.3.4", "7.1.9", "7.3.2"})
  void stockClusterIsHealthyToAReadOnlyAccount(String release) throws IOException {
    start(Estate.of(release, 3, 1));
    Result result =
        as(
            ManagerStandIn.READER,
            ManagerStandIn.PASSWORD,
            manager.url() + "/cmf/home",
            "check",
            "--format",
            "json");
    assertThat(result.status()).as(result.toString()).isZero();
    assertThat(result.json().at("/facts/distribution").asText()).endsWith(release);
    assertThat(manager.requests).allMatch(request -> request.method().equals("GET"));
  }

  @Test
  void fiveThousandHostsTakeAsManyRequestsAsFifty() throws IOException {
    List<Integer> counts = new ArrayList<>();
    for (int hosts : List.of(50, 5000)) {
      try (ManagerStandIn sized = ManagerStandIn.withHosts(hosts, 20)) {
        Result result =
            as(
                ManagerStandIn.READER,
                ManagerStandIn.PASSWORD,
                sized.url(),
                "check",
                "--format",
                "json");
        assertThat(result.rules())
            .as(result.toString())
            .filteredOn("whitelist-name-missing"::equals)
            .hasSize(20);
        counts.add(sized.requests.size());
      }
    }
    assertThat(counts.get(1)).isEqualTo(counts.get(0)).isLessThan(30);
  }

  @Test
  void fixIsOneBatchThatNamesItsRules() {
    assertThat(written())
        .containsOnlyKeys("yarn-NODEMANAGER-BASE/" + WHITELIST, "yarn-NODEMANAGER-1/" + WHITELIST)
        .allSatisfy((name, value) -> assertThat(value).startsWith("JAVA_HOME,").endsWith(ADDED));
    assertThat(manager.requests)
        .filteredOn(request -> !request.method().equals("GET"))
        .extracting(Request::path)
        .containsExactly("/batch", "/batch");
    assertThat(manager.batched.get(0).query())
        .containsEntry("message", "yarnmend: whitelist-name-missing");
  }

  @Test
  void jobAclSwitchIsCompletedByTheDocumentedValves() {
    estate.group("JOBHISTORY").config.put("mapreduce_cluster_acls_enabled", "true");
    estate.yarn().config.put("hadoop_secure_web_ui", "true");
    assertThat(written("--rule", "job-acls-not-loaded"))
        .isEqualTo(
            Map.of(
                Estate.YARN + "/yarn_service_mapred_safety_valve",
                JOB_ACLS,
                "yarn-GATEWAY-BASE/mapreduce_client_config_safety_valve",
                JOB_ACLS));
  }

  @Test
  void rolesThatOverrideAlikeAreOneFindingAndAreEachFixed() {
    List<Estate.Entity> roles = estate.roles("NODEMANAGER");
    roles.subList(0, 2).forEach(role -> role.config.put(WHITELIST, "JAVA_HOME,HADOOP_CONF_DIR"));
    roles.get(2).config.put("yarn_nodemanager_resource_memory_mb", "16384");
    JsonNode findings =
        run("check", "--rule", "whitelist-name-missing", "--format", "json")
            .json()
            .path("findings");
    assertThat(findings.findValuesAsText("kind")).containsOnlyOnce("override");
    assertThat(written("--rule", "whitelist-name-missing"))
        .hasSize(4)
        .containsEntry(roles.get(0).name + "/" + WHITELIST, "JAVA_HOME,HADOOP_CONF_DIR" + ADDED)
        .containsEntry(roles.get(1).name + "/" + WHITELIST, "JAVA_HOME,HADOOP_CONF_DIR" + ADDED);
  }

  @Test
  void valueIsFixedInTheValveThatOverridesItsParameter() {
    String valve =
        "<!-- ours -->\r\n"
            + "<property>\r\n"
            + "\t<name>yarn.nodemanager.env-whitelist</name>\r\n"
            + "\t<value>JAVA_HOME%s</value>\r\n"
            + "</property> ";
    estate.yarn().config.put(SERVICE_VALVE, valve.formatted(""));
    run("fix", "--rule", "whitelist-name-missing");
    assertThat(estate.yarn().config).containsEntry(SERVICE_VALVE, valve.formatted(ADDED));
    assertThat(estate.group("NODEMANAGER").config).doesNotContainKey(WHITELIST);
  }

  @Test
  void keyWithoutParameterGoesToTheValvesOfItsReaders() {
    String property = Estate.property("a.b", "c");
    assertThat(writtenBySet("yarn-site:a.b=c"))
        .isEqualTo(
            Map.of(
                Estate.YARN + "/" + SERVICE_VALVE,
                property,
                "yarn-GATEWAY-BASE/yarn_client_config_safety_valve",
                property));
    assertThat(writtenBySet("resourcemanager/yarn-site:a.b=c"))
        .isEqualTo(
            Map.of("yarn-RESOURCEMANAGER-BASE/resourcemanager_config_safety_valve", property));
  }

  @Test
  void settingForOneRoleLeavesTheOthersAlone() {
    estate.yarn().config.put(SERVICE_VALVE, Estate.property("a.b", "c"));
    assertThat(writtenBySet("resourcemanager/yarn-site:a.b=d"))
        .isEqualTo(
            Map.of(
                "yarn-RESOURCEMANAGER-BASE/resourcemanager_config_safety_valve",
                Estate.property("a.b", "d")));
  }

  @Test
  void addressIsNotWrittenIntoAParameterThatTakesAPort() {
    assertThat(
            writtenBySet(
                "historyserver/mapred-site:mapreduce.jobhistory.admin.address=127.0.0.1:10034"))
        .containsOnlyKeys("yarn-JOBHISTORY-BASE/jobhistory_mapred_safety_valve");
  }

  @Test
  void parametersAreFoundByRelatedNameOrElseByKnownName() {
    manager.relatedNames = false;
    assertThat(written()).containsKey("yarn-NODEMANAGER-BASE/" + WHITELIST);
    manager.relatedNames = true;
    estate.parameters.rename("NODEMANAGER", WHITELIST, "passed_variables");
    assertThat(written()).containsKey("yarn-NODEMANAGER-BASE/passed_variables");
  }

  @Test
  void unsetSchedulerValveStartsFromItsDefault() {
    assertThat(
            writtenBySet("capacity-scheduler:yarn.scheduler.capacity.maximum-applications=50")
                .get("yarn-RESOURCEMANAGER-BASE/" + Estate.SCHEDULER))
        .contains(
            Estate.property("yarn.scheduler.capacity.root.queues", "default"),
            Estate.property("yarn.scheduler.capacity.maximum-applications", "50"));
  }

  @Test
  void schedulerValveIsUnsafeUnderQueueManager() {
    estate.yarn().config.put("queuemanager_service", estate.addQueueManager().name);
    Map<String, String> before = estate.content();
    Result result =
        run("fix", "--rule", "auto-queue-creation-differs", "--auto-queue-creation", "root=false");
    assertThat(result.out()).contains("may replace the live queues", "queues export");
    assertThat(estate.content()).isEqualTo(before);
    assertThat(
            written(
                "--unsafe",
                "--rule",
                "auto-queue-creation-differs",
                "--auto-queue-creation",
                "root=false"))
        .containsOnlyKeys("yarn-RESOURCEMANAGER-BASE/" + Estate.SCHEDULER);
  }

  @Test
  void queueManagerIsWiredInAndRestartedAutomatically() {
    estate.addQueueManager();
    assertThat(written("--unsafe"))
        .containsEntry(Estate.YARN + "/queuemanager_service", "queuemanager")
        .containsEntry("queuemanager-QUEUEMANAGER_WEBAPP-BASE/process_auto_restart", "true");
  }

  @Test
  void allocationsComeFromTheValveOrElseTheRunningRole() throws IOException {
    start(Estate.of("5.13.0", 1, 1));
    Estate.Entity role = estate.roles("RESOURCEMANAGER").get(0);
    role.deployed = Map.of("fair-scheduler.xml", "<allocations><queue name='a'></allocations>");
    assertThat(run("check", "--format", "json").rules()).contains("fair-allocations-rejected");
    role.parent.config.put("resourcemanager_fair_scheduler_configuration", "<allocations/>");
    assertThat(run("check", "--format", "json").rules())
        .doesNotContain("fair-allocations-rejected");
  }

  @Test
  void managersOwnParametersCanBeReadAndEdited() {
    estate.addQueueManager();
    String autoRestart = "QUEUEMANAGER/QUEUEMANAGER_STORE/process_auto_restart";
    try (Target target =
        ClouderaTargets.server(manager.url(), null, ClouderaContractIT.LOGIN, Hints.NONE)) {
      Snapshot snapshot = target.read();
      View view = snapshot.cluster().views(Role.RESOURCEMANAGER).get(0);
      assertThat(
              Stream.of(
                      "service:QUEUEMANAGER",
                      "kerberos_princ_name",
                      autoRestart,
                      "queuemanager_service")
                  .map(view.layer(ConfigFile.MANAGER)::raw))
          .containsExactly("queuemanager", "yarn", "false", null);
      snapshot
          .edit(
              List.of(
                  view.edit(ConfigFile.MANAGER, autoRestart, "true"),
                  view.edit(ConfigFile.MANAGER, "queuemanager_service", "queuemanager")))
          .write("test");
    }
    assertThat(estate.content())
        .containsEntry("queuemanager-QUEUEMANAGER_STORE-BASE/process_auto_restart", "true")
        .containsEntry(Estate.YARN + "/queuemanager_service", "queuemanager");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2=REDACTED", "hunter2=********", ".*hunter2.*=REDACTED"})
  void redactedValveIsNeverWrittenBack(String replacement) {
    String valve = Estate.property("fs.s3a.secret.key", "hunter2");
    estate.group("GATEWAY").config.put("mapreduce_client_config_safety_valve", valve);
    estate.group("JOBHISTORY").config.put("mapreduce_cluster_acls_enabled", "true");
    manager.redaction =
        value -> value.replaceAll(replacement.split("=")[0], replacement.split("=")[1]);
    Result result = run("fix", "--job-acls", "on");
    assertThat(result.out()).contains("paste " + JOB_ACLS, "fixed: whitelist-name-missing");
    assertThat(estate.group("GATEWAY").config)
        .containsEntry("mapreduce_client_config_safety_valve", valve);
  }

  @Test
  void malformedValveIsAFindingThatNamesIt() {
    estate
        .yarn()
        .config
        .put(SERVICE_VALVE, "<property>\n<name>a</name><value>b & c</value></property>");
    assertThat(run("check").out()).contains("xml-malformed", SERVICE_VALVE + ":2");
  }

  @Test
  void valueThatFailsValidationIsTakenBack() {
    Map<String, String> before = estate.content();
    manager.validation = (name, value) -> name.equals(WHITELIST) ? "ERROR" : "OK";
    assertThat(attempt("fix").err()).contains("validation", "nothing was changed");
    assertThat(estate.content()).isEqualTo(before);
    manager.validation = (name, value) -> name.equals(WHITELIST) ? "WARNING" : "OK";
    assertThat(run("fix").out()).contains("the state WARNING");
  }

  @Test
  void valueThatIsStoredDifferentlyIsReported() {
    manager.storage = value -> value.replace(",TZ", "");
    assertThat(attempt("fix").err()).contains("reads another value back");
  }

  @Test
  void lostReplyToTheBatchEndsUntouched() {
    Map<String, String> before = estate.content();
    int start = manager.requests.size();
    run("fix");
    int batch = manager.requests.stream().map(Request::path).toList().indexOf("/batch") - start + 1;
    run("undo");
    manager.failAt(batch, true);
    assertThat(attempt("fix").err()).contains("no reply", "nothing was changed");
    assertThat(estate.content()).isEqualTo(before);
  }

  @Test
  void wrongLoginUrlOrClusterIsNamed() {
    assertThat(as(ManagerStandIn.READER, "wrong", manager.url(), "check").err())
        .contains("rejected the password of reader");
    assertThat(as(ManagerStandIn.READER, ManagerStandIn.PASSWORD, manager.url(), "fix").err())
        .contains("does not allow reader", "Configurator", "nothing was changed");
    assertThat(
            as(ManagerStandIn.READER, ManagerStandIn.PASSWORD, manager.url() + "/hue", "check")
                .err())
        .contains("is not a Cloudera Manager");
    assertThat(as(ManagerStandIn.READER, "x", "http://" + Ports.freeAddress(), "check").err())
        .contains("no reply from");
    assertThat(attempt("check", "--cluster", "other").err())
        .contains("has no cluster 'other'", Estate.CLUSTER);
  }

  @Test
  void clusterMustBeNamedOnlyWhereSeveralHaveYarn() {
    manager.computeClusters.put("streams", "KAFKA");
    run("check");
    manager.computeClusters.put("batch", "YARN");
    assertThat(attempt("check").err()).contains("'batch'", "--cluster").doesNotContain("streams");
    run("check", "--cluster", Estate.CLUSTER);
  }

  @Test
  void overridesThatCannotBeListedAreAdmitted() {
    manager.exportsRoles = false;
    assertThat(run("check").out()).contains("without their overrides");
  }

  @Test
  void nothingIsWrittenDuringAnUpgrade() {
    manager.commands.add("UpgradeCluster", null);
    assertThat(attempt("fix").err()).contains("during an upgrade");
    assertThat(manager.batched).isEmpty();
  }

  @Test
  void tlsIsVerifiedAgainstPemOrJks() throws Exception {
    Path keys = dir.resolve("keys.jks");
    Path keytool = Path.of(System.getProperty("java.home"), "bin/keytool");
    Child.run(
        Map.of(),
        keytool,
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=manager",
        "-ext",
        "SAN=ip:127.0.0.1",
        "-storetype",
        "JKS",
        "-keystore",
        keys,
        "-storepass",
        "changeit",
        "-keypass",
        "changeit");
    char[] password = "changeit".toCharArray();
    KeyStore store = KeyStore.getInstance(keys.toFile(), password);
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(factory.getKeyManagers(), null, null);
    Path pem =
        Folders.write(
            dir.resolve("cm-auto-global_cacerts.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(store.getCertificate("mykey").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
    manager.close();
    manager = new ManagerStandIn(estate, tls);
    assertThat(attempt("check").err()).contains("not trusted", "--truststore");
    run("check", "--truststore", pem);
    run("check", "--truststore", keys);
  }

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
  void canaryReachesNoOutputPlanOrJournal() {
    String secret = Estate.property("fs.s3a.secret.key", "canary-1");
    manager.redaction = null;
    manager.validation = (name, value) -> name.endsWith("_valve") ? "WARNING" : "OK";
    estate
        .yarn()
        .config
        .putAll(
            Map.of(
                "ssl_server_keystore_password",
                "canary-2",
                "yarn_service_mapred_safety_valve",
                secret,
                SERVICE_VALVE,
                secret + "\n<!-- " + secret + " -->",
                ENVIRONMENT,
                "DB_PASSWORD=canary-3\nOTHER=canary-4"));
    estate
        .group("GATEWAY")
        .config
        .putAll(
            Map.of(
                "mapreduce_client_config_safety_valve",
                secret,
                "mapreduce_map_java_opts",
                "-Xmx9g -Ddb.password=canary-5",
                "mapreduce_map_memory_mb",
                "1024"));
    estate.roles("NODEMANAGER").get(0).config.put("role_jceks_password", "canary-6");
    estate.deployAll();
    List<Result> results = new ArrayList<>(List.of(run("cloudera-hook", "enable")));
    for (String format : List.of("text", "json")) {
      for (List<Object> words :
          List.<List<Object>>of(
              List.of("check"),
              List.of("fix", "--save-plan", dir.resolve("state.plan")),
              List.of("fix"),
              List.of("undo"),
              List.of("history"))) {
        results.add(
            run(
                Stream.concat(
                        words.stream(),
                        Stream.of("--job-acls", "on", "--set", "yarn-site:a=b", "--format", format))
                    .toArray()));
      }
    }
    assertThat(results.toString().lines()).filteredOn(line -> line.contains("canary")).isEmpty();
    assertThat(results.toString()).contains("fs.s3a.secret.key");
    assertThat(Folders.read(dir.resolve("state.plan")) + Folders.content(dir.resolve("state")))
        .contains("yarn_service_mapred_safety_valve")
        .doesNotContain("canary");
    assertThat(estate.yarn().config).containsEntry("yarn_service_mapred_safety_valve", secret);
  }
}
