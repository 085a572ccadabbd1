package dev.yarnmend.connector.ambari;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlueprintTest {
  private static final String RULE = "--rule=whitelist-entry-padded";
  private static final String BLUEPRINT =
      """
      {"Blueprints": {"blueprint_name": "prod", "stack_name": "BIGTOP", "stack_version": "3.3.0"},
       "configurations": [
         {"yarn-site": {"properties": {"yarn.nodemanager.env-whitelist": "JAVA_HOME, TZ", "a": "\u00e9", "n": 5}}}],
       "host_groups": [
         {"name": "masters", "components": [{"name": "RESOURCEMANAGER"}]},
         {"name": "workers", "components": [{"name": "NODEMANAGER"}]},
         {"name": "gro\u00df", "components": [{"name": "NODEMANAGER"}],
          "configurations": [{"yarn-site": {"yarn.nodemanager.env-whitelist": "JAVA_HOME, LANG"}}]}]}
      """;

  @TempDir Path dir;

  private Path save(String text) {
    return Folders.write(dir.resolve("blueprint.json"), text);
  }

  private static List<String> findings(Object... target) {
    Result result =
        Result.yarnmend(
            Stream.concat(Stream.of("check", "--format=json", RULE), Stream.of(target)).toArray());
    return result
        .json()
        .path("findings")
        .valueStream()
        .map(
            finding ->
                finding.path("rule").asText()
                    + " in "
                    + finding.path("origin").path("name").asText())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\\t", "\u00a0"})
  void blanksAroundNamesAndVersionsMeanNothing(String blank) {
    JsonNode plain = Result.yarnmend("check", save(BLUEPRINT), "--format=json").json();
    String padding = Matcher.quoteReplacement(blank);
    String padded =
        BLUEPRINT.replaceAll(
            "\"(prod|BIGTOP|3.3.0|yarn-site|workers|gro.|\\w+MANAGER)\"",
            "\"" + padding + "$1" + padding + "\"");

    assertThat(padded).isNotEqualTo(BLUEPRINT);
    assertThat(plain.at("/facts/distribution").asText()).startsWith("bigtop");
    assertThat(Result.yarnmend("check", save(padded), "--format=json").json()).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsTheSameWithAByteOrderMarkAndCrlf(String encoding) throws IOException {
    Path saved =
        Files.writeString(
            dir.resolve("my blueprint.txt"),
            "\uFEFF" + BLUEPRINT.replace("\n", "\r\n"),
            Charset.forName(encoding));

    assertThat(findings(saved))
        .isEqualTo(findings(save(BLUEPRINT)))
        .containsExactly(
            "whitelist-entry-padded in yarn-site",
            "whitelist-entry-padded in yarn-site in group gro\u00df");
  }

  @Test
  void readsAWrappedBlueprintAndOneOfAList() {
    assertThat(findings(save("{\"inputs\": [], \"blueprint\": " + BLUEPRINT + "}"))).hasSize(2);

    Path list =
        save(
            "{\"items\": ["
                + BLUEPRINT
                + ","
                + BLUEPRINT.replace("prod", "test").replace(", TZ", ",TZ")
                + "]}");
    assertThat(Result.yarnmend("check", list).err())
        .contains("prod and test; name one with --cluster");
    assertThat(findings(list, "--cluster=test")).hasSize(1);
  }

  @Test
  void previewsAFixAndWritesNothing() {
    Path file = save(BLUEPRINT);
    String state = "--state-dir=" + dir.resolve("state");

    assertThat(Result.yarnmend("fix", file, "--dry-run", RULE, state).out())
        .contains("+    <value>JAVA_HOME,LANG</value>");
    assertThat(Result.yarnmend("fix", file, state).err())
        .contains("is an Ambari blueprint, which is read-only");
    assertThat(Folders.read(file)).isEqualTo(BLUEPRINT);
  }

  @Test
  void blueprintWithoutYarnIsNotCalledClean() {
    Result result = Result.yarnmend("check", save(BLUEPRINT.replace("MANAGER", "")));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("has no component of YARN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"HDP-2.6", "BIGTOP-3.3.0"})
  void exportOfAStacksDefaultsHasNoError(String stack) {
    Path recorded = Outside.shared("ambari/recordings/stack-defaults/" + stack + ".json");
    ObjectNode blueprint = Json.object();
    blueprint
        .putObject("Blueprints")
        .put("stack_name", stack.replaceFirst("-.*", ""))
        .put("stack_version", stack.replaceFirst(".*-", ""));
    ObjectNode types = (ObjectNode) Json.parse(Folders.read(recorded).getBytes(UTF_8), stack);
    types.putObject("core-site").put("fs.defaultFS", "hdfs://localhost:8020");
    Stream.of("yarn-env", "mapred-env", "yarn-log4j")
        .forEach(type -> types.putObject(type).put("content", "#"));
    blueprint.putArray("configurations").add(types);
    ArrayNode components =
        blueprint.putArray("host_groups").addObject().put("name", "all").putArray("components");
    Stream.of(Component.values())
        .forEach(component -> components.addObject().put("name", component.name()));

    JsonNode report = Result.yarnmend("check", save(Json.write(blueprint)), "--format=json").json();

    assertThat(report.path("notChecked").toString()).doesNotContain("only part of a configuration");
    assertThat(report.path("findings").findValuesAsText("severity"))
        .as(report.path("findings").toString())
        .doesNotContain("error", "warning");
  }
}
