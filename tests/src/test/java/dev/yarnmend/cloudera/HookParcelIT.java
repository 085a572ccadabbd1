package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.Child;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built hook parcel under the stand-in launcher, which sets -e, -u and -x. */
class HookParcelIT {
  private static final String ON = "v1:distribution=cdp-7.1.9:hadoop=3.1.1:hook-mode=fix";
  private static final String STARTED = "the daemon starts\n";

  @TempDir static Path root;
  private static Installation installation;
  private static int processes;

  private Path folder;
  private Map<String, String> variables;

  @BeforeAll
  static void install() throws IOException {
    Installation.assumeRoleUser();
    installation = new Installation(root.resolve("opt cloudera"));
  }

  @BeforeEach
  void render() {
    render("NODEMANAGER");
  }

  private void render(String ending) {
    folder =
        Folders.write(
            root.resolve(++processes + "-yarn-" + ending),
            Map.of(
                "yarn.nodemanager.env-whitelist",
                "JAVA_HOME",
                "yarn.example.file",
                "{{CMF_CONF_DIR}}/x"));
    variables = installation.launcherVariables(folder);
    variables.put("YARNMEND_HOOK", ON);
  }

  /** Starts a daemon that only says so, and returns what the hook logged. */
  private String start() {
    return finish(installation.launch(List.of("/bin/echo", STARTED.trim())));
  }

  private String finish(List<Object> command) {
    assertThat(Child.start(variables, command).finish()).isEqualTo(new Result(0, STARTED, ""));
    return Folders.read(folder.resolve("logs/stderr.log"))
        .lines()
        .filter(line -> !line.startsWith("+"))
        .collect(Collectors.joining("\n"));
  }

  private String site() {
    return Folders.read(folder.resolve("yarn-site.xml"));
  }

  private void useJava(String script) throws IOException {
    Path java = Folders.write(folder.resolve("jdk/bin/java"), "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwxr-xr-x"));
    variables.put("JAVA_HOME", folder.resolve("jdk").toString());
  }

  @Test
  void repairsTheFilesWithTheJavaThatTheLauncherLocates() {
    variables.putAll(
        Map.of("JAVA_HOME", "", "STAND_IN_JAVA_HOME", Outside.tool("JAVA8_HOME").toString()));
    assertThat(start()).contains("whitelist-name-missing", "Apply Fixes");
    assertThat(site()).contains(",HADOOP_HOME,PATH,LANG,TZ", "{{CMF_CONF_DIR}}/x");
  }

  @Test
  void leavesEveryVariableFunctionOptionAndTrapAsItWas() {
    String state =
        "{ declare -p | grep -Ev '^declare -[-a-zA-Z]+"
            + " (_|BASH[A-Z_]*|PIPESTATUS|S?RANDOM|SECONDS|EPOCH[A-Z]*|LINENO)(=|$)'; declare -f;"
            + " set +o; trap; }";
    String script =
        "set -eu; trap true ERR; "
            + state
            + " >\"$CONF_DIR/before\"; . \"$SCM_DEFINES_SCRIPTS\"; "
            + state
            + " >\"$CONF_DIR/after\"";
    Result result =
        Child.start(variables, installation.launch(List.of("bash", "-c", script))).finish();
    assertThat(result.err()).contains("yarnmend hook: checked");
    assertThat(result.out()).isEmpty();
    assertThat(Folders.read(folder.resolve("after")))
        .contains("CONF_DIR")
        .isEqualTo(Folders.read(folder.resolve("before")));
  }

  @Test
  void doesNothingWhileSwitchedOff() {
    variables.remove("YARNMEND_HOOK");
    assertThat(start()).isEmpty();
    variables.put("YARNMEND_HOOK", ON.replace("=fix", "=off"));
    assertThat(start()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DATANODE", "RESOURCEMANAGER-refresh"})
  void doesNothingForOtherProcesses(String ending) {
    render(ending);
    assertThat(start()).isEmpty();
  }

  @Test
  void doesNothingAsRootOrForTheAgent() {
    Result agent =
        Child.run(
            Map.of("YARNMEND_HOOK", ON),
            "bash",
            "-euc",
            ". \"$0\"; echo parsed",
            variables.get("SCM_DEFINES_SCRIPTS"));
    assertThat(agent).isEqualTo(new Result(0, "parsed\n", ""));
    assumeTrue(Installation.isRoot(), "the tests do not run as root");
    assertThat(finish(installation.launchAsIs(List.of("/bin/echo", STARTED.trim())))).isEmpty();
  }

  @Test
  void daemonStartsWithoutJava() throws IOException {
    Path bin = Files.createDirectories(folder.resolve("bin"));
    for (String tool : List.of("bash", "mkdir")) {
      Files.createSymbolicLink(bin.resolve(tool), Path.of("/bin", tool));
    }
    variables.putAll(Map.of("JAVA_HOME", "", "PATH", bin.toString()));
    assertThat(start()).contains("Java was not found");
  }

  @Test
  void daemonStartsWithoutTheHelper() {
    variables.put("PARCELS_ROOT", folder.toString());
    assertThat(start()).contains("YARNMEND parcel is not activated");
  }

  @Test
  void daemonStartsWhenTheHelperHangsAndTheHelperIsEnded() throws IOException {
    useJava("echo $$ >\"$CONF_DIR/pid\"; echo noise; exec sleep 600");
    variables.put("YARNMEND_HOOK", ON + ":hook-timeout=1");
    assertThat(start()).contains("gave up");
    Path status = Path.of("/proc", Folders.read(folder.resolve("pid")).trim(), "cmdline");
    Await.until(
        "the helper has ended",
        () -> !Files.exists(status) || Child.run(Map.of(), "cat", status).out().isEmpty());
  }

  @Test
  void daemonStartsWhenJavaCrashes() throws IOException {
    useJava("exit 134");
    assertThat(start()).contains("134");
  }

  @Test
  void daemonStartsWithCorruptFilesOrSettings() {
    String corrupt = site().substring(0, 70);
    Folders.write(folder.resolve("yarn-site.xml"), corrupt);
    assertThat(start()).contains("cannot read yarn-site.xml");
    variables.put("YARNMEND_HOOK", "v9:what");
    assertThat(start()).contains("needs a newer yarnmend");
    assertThat(site()).isEqualTo(corrupt);
  }
}
