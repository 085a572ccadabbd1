package dev.yarnmend.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.ConfigTree;
import dev.yarnmend.config.Definition;
import dev.yarnmend.config.Dialect;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Program;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.config.Version;
import dev.yarnmend.config.XmlDocument;
import dev.yarnmend.connector.yarn.YarnCommand;
import dev.yarnmend.queues.PlacementRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Runs the cluster's own converter in a scratch folder, so that it touches nothing. */
final class Fs2cs {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  private final YarnCommand yarn;
  private final Map<String, String> environment;

  Fs2cs(@Nullable String yarn, Map<String, String> environment) {
    this.yarn = YarnCommand.find(yarn, environment);
    this.environment = environment;
  }

  @Nullable Version version() {
    Matcher version =
        Pattern.compile("(?m)^Hadoop (\\d+\\.\\d+\\.\\d+)(-\\S*)?$")
            .matcher(run(Collections.singletonList("version"), environment));
    return version.find() ? Version.parse(version.group(1)) : null;
  }

  /** The properties of both files that it writes; its warnings go to {@code notes}. */
  Map<String, String> convert(
      View view, Path allocations, @Nullable Resources cluster, Consumer<String> notes) {
    try {
      Path scratch = Files.createTempDirectory("yarnmend-fs2cs");
      try {
        Path site = scratch.resolve("yarn-site.xml");
        Path output = Files.createDirectory(scratch.resolve("output"));
        Files.write(site, XmlDocument.of(site, schedulerProperties(view)).source().bytes());
        List<String> arguments =
            new ArrayList<>(
                Arrays.asList(
                    "fs2cs",
                    "-y",
                    site.toString(),
                    "-f",
                    allocations.toAbsolutePath().toString(),
                    "-o",
                    output.toString(),
                    "-t"));
        if (cluster != null) {
          arguments.addAll(
              Arrays.asList("-c", "vcores=" + cluster.vcores() + ",memory-mb=" + cluster.memory()));
        }
        String log = run(arguments, withoutQueues(scratch));
        Matcher warning = Pattern.compile("WARN.*RuleHandler.*?[:-] (.*)").matcher(log);
        while (warning.find()) {
          if (!warning.group(1).matches("(?s).*(maxResources|minResources|maxChildResources).*")) {
            notes.accept("fs2cs: " + Secrets.mask(warning.group(1).trim()));
          }
        }
        return read(output);
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    } catch (IOException e) {
      throw Refusal.of("use a scratch folder for fs2cs", e);
    }
  }

  /**
   * The converter loads whichever capacity-scheduler.xml is on its classpath, and mixes those
   * queues into its own. So it gets a configuration folder with an empty one, and with the site's
   * scripts, which find Java.
   */
  private Map<String, String> withoutQueues(Path scratch) throws IOException {
    Path conf = Files.createDirectory(scratch.resolve("conf"));
    Files.write(
        conf.resolve(ConfigFile.CAPACITY_SCHEDULER.fileName()), "<configuration/>".getBytes(UTF_8));
    Path bin = FileSource.DISK.real(yarn.program().toAbsolutePath());
    for (String name : Arrays.asList("hadoop-env.sh", "yarn-env.sh", "log4j.properties")) {
      Optional<Path> own =
          Stream.of(
                  environment.get("HADOOP_CONF_DIR"),
                  bin.resolveSibling("../etc/hadoop").toString(),
                  "/etc/hadoop/conf")
              .filter(Objects::nonNull)
              .map(folder -> Paths.get(folder, name).toAbsolutePath())
              .filter(Files::exists)
              .findFirst();
      if (own.isPresent()) {
        Files.createSymbolicLink(conf.resolve(name), own.get());
      }
    }
    Map<String, String> variables = new HashMap<>(environment);
    variables.remove("YARN_CONF_DIR");
    variables.put("HADOOP_CONF_DIR", conf.toString());
    // A vendor's script may set the folder anew, but leaves these alone.
    variables.merge("HADOOP_CLASSPATH", conf.toString(), (site, ours) -> ours + ":" + site);
    variables.put("HADOOP_USER_CLASSPATH_FIRST", "true");
    return variables;
  }

  /** Only what bears on scheduling, so that it has no address to contact and no secret. */
  private static Map<String, String> schedulerProperties(View view) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (String key : view.keys("yarn.")) {
      if (key.matches(
              "yarn\\.(scheduler\\.(fair|m[a-z]+-allocation|increment)|resource-types|acl\\.enable|resourcemanager\\.(scheduler\\.class|reservation-system\\.enable)).*")
          && !key.endsWith(".allocation.file")) {
        properties.put(key, view.get(key, ""));
      }
    }
    return properties;
  }

  private static Map<String, String> read(Path output) {
    Map<String, String> properties = new TreeMap<>();
    for (ConfigFile file : Arrays.asList(ConfigFile.YARN_SITE, ConfigFile.CAPACITY_SCHEDULER)) {
      ConfigTree tree =
          ConfigTree.load(output.resolve(file.fileName()), FileSource.DISK, Dialect.STREAM_3);
      if (tree == null) {
        throw new Refusal("fs2cs wrote no " + file);
      }
      for (Definition definition : tree.definitions()) {
        if (definition.value() != null) {
          properties.put(definition.name(), definition.value());
        }
      }
    }
    if (properties.containsKey(PlacementRules.JSON)) {
      byte[] rules = properties.get(PlacementRules.JSON).getBytes(UTF_8);
      properties.put(
          PlacementRules.JSON, Json.parse(rules, "what fs2cs wrote as placement rules").toString());
    }
    return properties;
  }

  private String run(List<String> arguments, Map<String, String> variables) {
    Program program = yarn.run(arguments, variables, LIMIT);
    String text = program.output;
    if (program.status != 0) {
      List<String> causes =
          Arrays.stream(text.split("\n", -1))
              .filter(line -> line.matches("\\S.*(ERROR|Exception).*|(ERROR|Error).*"))
              .limit(3)
              .collect(Collectors.toList());
      throw new Refusal(
          "'"
              + yarn.program()
              + " "
              + arguments.get(0)
              + "' ended with status "
              + program.status
              + (causes.isEmpty() ? "" : ": " + String.join("; ", causes)));
    }
    return text;
  }
}
