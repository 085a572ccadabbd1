package dev.yarnmend.ambari;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.ambari.standin.Account;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Clusters;
import dev.yarnmend.ambari.standin.Release;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line against a fresh stand-in, whose whitelist needs a fix. */
abstract class AgainstStandIn {
  static final String WHITELIST = "yarn.nodemanager.env-whitelist";
  static final String MEMORY = "yarn.nodemanager.resource.memory-mb";
  static final Map<String, String> PADDED = Map.of(WHITELIST, "JAVA_HOME, TZ");

  @TempDir Path dir;
  AmbariServer server = Clusters.small(Release.V2_7, "c1", PADDED);

  @AfterEach
  void stop() {
    server.close();
  }

  void replace(AmbariServer other) {
    server.close();
    server = other;
  }

  Result as(Account account, String... words) {
    return Result.yarnmend(
        Stream.concat(Stream.of(words), Clusters.flags(server, account, dir).stream()).toArray());
  }

  Result succeed(String... words) {
    Result result = as(Account.FIXER, words);
    assertThat(result.status()).as(result.toString()).isLessThan(2);
    return result;
  }

  int groupOf(String name, String host, String type, String key, String value) {
    return server.configs.addGroup(name, List.of(host), Map.of(type, Map.of(key, value)));
  }

  /** Adds the group "big", whose whitelist needs a fix of its own, with further overrides. */
  int paddedGroup(Map<String, String> moreYarnSite, Map<String, Map<String, String>> otherTypes) {
    Map<String, String> yarnSite = new HashMap<>(moreYarnSite);
    yarnSite.put(WHITELIST, "JAVA_HOME, LANG");
    Map<String, Map<String, String>> types = new HashMap<>(otherTypes);
    types.put("yarn-site", yarnSite);
    return server.configs.addGroup("big", List.of(Clusters.BIG_WORKER), types);
  }
}
