package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line against a fresh stand-in. Values are checked on the server's side. */
abstract class AgainstStandIn {
  static final String WHITELIST = "yarn_nodemanager_env_whitelist";
  static final String ADDED = ",HADOOP_HOME,PATH,LANG,TZ";
  static final String JOB_ACLS = Estate.property("mapreduce.cluster.acls.enabled", "true");
  static final String SERVICE_VALVE = "yarn_service_config_safety_valve";
  static final String ENVIRONMENT = "yarn_service_env_safety_valve";

  @TempDir Path dir;
  Estate estate;
  ManagerStandIn manager;

  @BeforeEach
  void start() throws IOException {
    start(Estate.of("7.3.2", 6, 2));
  }

  void start(Estate other) throws IOException {
    stop();
    estate = other.deployAll();
    manager = new ManagerStandIn(estate);
  }

  @AfterEach
  void stop() {
    // There is none before the first start.
    if (manager != null) {
      manager.close();
    }
  }

  Result as(String user, String password, String url, Object... words) {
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

  Result attempt(Object... words) {
    return as(ManagerStandIn.CONFIGURATOR, ManagerStandIn.PASSWORD, manager.url(), words);
  }

  Result run(Object... words) {
    Result result = attempt(words);
    assertThat(result.status()).as(result.toString()).isLessThan(2);
    return result;
  }

  /** What a fix wrote, without white space between tags. An undo must then restore everything. */
  Map<String, String> written(Object... options) {
    Map<String, String> before = estate.content();
    run(Stream.concat(Stream.of("fix"), Stream.of(options)).toArray());
    Map<String, String> written = estate.content();
    written.entrySet().removeAll(before.entrySet());
    written.replaceAll((name, value) -> value.replaceAll(">\\s+<", "><"));
    run("undo");
    assertThat(estate.content()).isEqualTo(before);
    return written;
  }

  Map<String, String> writtenBySet(String assignment) {
    return written("--rule", "property-differs", "--set", assignment);
  }
}
