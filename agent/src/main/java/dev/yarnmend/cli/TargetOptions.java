package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.ambari.AmbariTargets;
import dev.yarnmend.target.cloudera.ClouderaTargets;
import dev.yarnmend.target.folder.FolderTarget;
import dev.yarnmend.target.store.StoreTarget;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** TARGET, with the facts, login and settings that go with it. */
final class TargetOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "TARGET",
      description =
          "A configuration folder, one XML file, a client configuration zip, a blueprint, a cluster"
              + " template or a deployment export.")
  @Nullable Path path;

  @Option(names = "--ambari", paramLabel = "URL", description = "An Ambari server, as the target.")
  @Nullable String ambari;

  @Option(
      names = "--cloudera",
      paramLabel = "URL",
      description = "A Cloudera Manager server, as the target.")
  @Nullable String cloudera;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Which cluster, where there are several.")
  @Nullable String cluster;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Which YARN service, where a Cloudera cluster has several. Default: the first.")
  @Nullable String service;

  @Option(
      names = "--resourcemanager",
      paramLabel = "URL",
      description =
          "A ResourceManager to ask for live facts and the scheduler store; repeat it for HA.")
  List<String> resourceManagers = new ArrayList<>();

  @Mixin FactOptions facts;
  @Mixin LoginOptions login;
  @Mixin SettingOptions settingOptions;

  private @Nullable Settings settings;

  Settings settings() {
    if (settings == null) {
      settings = settingOptions.settings();
      Rules.selectedBy(settings);
    }
    return settings;
  }

  /** For a command that only reads, which may fall back on this machine's configuration. */
  Target openToRead(Cli cli) {
    if (path == null && ambari == null && cloudera == null && resourceManagers.isEmpty()) {
      String fromEnvironment = cli.environment.getOrDefault("HADOOP_CONF_DIR", "");
      path = Paths.get(fromEnvironment.isEmpty() ? "/etc/hadoop/conf" : fromEnvironment);
      if (fromEnvironment.isEmpty() && !Files.exists(path)) {
        throw new Refusal(
            "name a target: HADOOP_CONF_DIR is not set, and /etc/hadoop/conf does not exist");
      }
    }
    return open(cli);
  }

  Target open(Cli cli) {
    return open(facts.hints(cli.environment));
  }

  Target open(Hints hints) {
    // A mistake in the settings is reported before anything is read.
    settings();
    long named = Stream.of(path, ambari, cloudera).filter(Objects::nonNull).count();
    if (named > 1 || (named == 0 && resourceManagers.isEmpty())) {
      throw new Refusal("name one target: a folder or file, --ambari URL or --cloudera URL");
    }
    Target base = null;
    if (ambari != null) {
      base = AmbariTargets.server(ambari, cluster, login.login(), hints);
    } else if (cloudera != null) {
      base = ClouderaTargets.server(cloudera, cluster, service, login.login(), hints);
    } else if (path != null) {
      base = openPath(path, hints);
    }
    return base != null && resourceManagers.isEmpty() && !base.fleet().isPresent()
        ? base
        : StoreTarget.over(base, resourceManagers, login.login(), hints);
  }

  private Target openPath(Path file, Hints hints) {
    char first = Files.isRegularFile(file) ? firstCharacter(file) : '<';
    if (first == 'P') {
      return ClouderaTargets.clientZip(file, hints);
    }
    if (Files.isDirectory(file)
        || (first != '{' && !file.toString().matches(".*\\.(json|bp|ya?ml)"))) {
      return FolderTarget.of(file, hints);
    }
    String notKnown =
        file
            + " is not Hadoop XML, an Ambari blueprint, a Cloudera cluster template or a deployment"
            + " export";
    if (file.toString().matches(".*\\.ya?ml")) {
      throw new Refusal(notKnown);
    }
    JsonNode json = Json.parse(FileSource.require(file), file.toString());
    Optional<Target> blueprint = AmbariTargets.blueprint(file, json, cluster, hints);
    return blueprint.isPresent()
        ? blueprint.get()
        : ClouderaTargets.export(file, json, cluster, service, hints)
            .orElseThrow(() -> new Refusal(notKnown));
  }

  /** The first printable ASCII character, which tells XML, JSON and zip apart in any encoding. */
  private static char firstCharacter(Path file) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (int c = in.read(), count = 0; c >= 0 && count < 4096; c = in.read(), count++) {
        if (c > ' ' && c < 0x7F) {
          return c == 'P' && (count > 0 || in.read() != 'K') ? '<' : (char) c;
        }
      }
      return '<';
    } catch (IOException e) {
      throw Refusal.of("read " + file, e);
    }
  }
}
