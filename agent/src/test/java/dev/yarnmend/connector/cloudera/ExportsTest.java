package dev.yarnmend.connector.cloudera;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Limits;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportsTest {
  private static final String TEMPLATE =
      """
      {"cdhVersion": "7.1.9", "displayName": "Größe",
       "services": [{"refName": "yarn", "serviceType": "YARN", "roleConfigGroups": [
         {"refName": "workers", "roleType": "NODEMANAGER",
          "configs": [{"name": "yarn_nodemanager_env_whitelist", %s}]}]}]}
      """;
  private static final String PADDED =
      TEMPLATE.formatted("\"value\": \"JAVA_HOME, HADOOP_CONF_DIR\"");
  private static final byte[] SITE =
      ("<configuration>"
              + ValveText.snippet("yarn.application.classpath", "/opt/lib/*.jar")
              + "</configuration>")
          .getBytes(UTF_8);

  @TempDir Path dir;

  private Result check(byte[] content) throws IOException {
    return Result.yarnmend(
        "check", Files.write(dir.resolve("my export"), content), "--format", "json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"cloudera/samples/cluster-templates", "cloudera/samples/deployment-exports"})
  void publishedExportsHaveNoError(String folder) {
    assertThat(Folders.content(Outside.shared(folder)).keySet())
        .isNotEmpty()
        .allSatisfy(
            name -> {
              Result result =
                  Result.yarnmend(
                      "check", Outside.shared(folder).resolve(name), "--fail-on", "error");
              assertThat(result.status()).as(result.toString()).isZero();
            });
  }

  @Test
  void blanksMeanNothingAroundNamesAndVersionsButStayInValues() throws IOException {
    String plain = TEMPLATE.formatted("\"value\": \"JAVA_HOME, TZ \"");
    String padded = plain.replaceAll("\"(7.1.9|yarn\\w*|YARN|workers|NODEMANAGER)\"", "\" $1 \"");

    Result result = check(padded.getBytes(UTF_8));

    assertThat(result.json()).isEqualTo(check(plain.getBytes(UTF_8)).json());
    assertThat(result.json().findValuesAsText("from")).contains("JAVA_HOME, TZ ");
  }

  @Test
  void secondYarnServiceIsNamedAndCanBeChosen() {
    Path file =
        Folders.write(
            dir.resolve("two.json"),
            PADDED.replace(
                "\"services\": [",
                "\"services\": [{\"refName\": \"first\", \"serviceType\": \"YARN\"},"));

    Result first = Result.yarnmend("check", file, "--format=json");
    Result second = Result.yarnmend("check", file, "--format=json", "--service=yarn");

    assertThat(first.out()).contains("YARN service 'yarn' was not checked");
    assertThat(first.rules()).doesNotContain("whitelist-entry-padded");
    assertThat(second.out()).contains("YARN service 'first' was not checked");
    assertThat(second.rules()).contains("whitelist-entry-padded");
  }

  @Test
  void exportOfTheOldestApiHasValuesByRoleTypeAndOnlyAMajorRelease() throws IOException {
    String export =
        """
        {"clusters": [{"name": "c", "version": "CDH5", "services": [{"name": "yarn", "type": "YARN",
          "config": {"items": [], "roleTypeConfigs": [{"roleType": "NODEMANAGER", "items":
            [{"name": "yarn_nodemanager_env_whitelist", "value": "JAVA_HOME, HADOOP_CONF_DIR"}]}]},
          "roles": [{"name": "n", "type": "NODEMANAGER", "hostRef": {"hostId": "1"}}]}]}]}
        """;
    Result result = check(export.getBytes(UTF_8));
    assertThat(result.json().at("/facts/distribution").asText()).startsWith("cdh-5");
    assertThat(result.json().at("/facts/hadoop").asText()).startsWith("2.");
    assertThat(check(export.replace("CDH5", "CDH6").getBytes(UTF_8)).rules())
        .contains("whitelist-entry-padded");
  }

  @Test
  void findingNamesTheParameter() throws IOException {
    Result result = check(PADDED.getBytes(UTF_8));
    JsonNode finding =
        result.json().path("findings").get(result.rules().indexOf("whitelist-entry-padded"));
    assertThat(finding.at("/origin/kind").asText()).isEqualTo("parameter");
    assertThat(finding.at("/origin/name").asText()).isEqualTo("yarn_nodemanager_env_whitelist");
  }

  @Test
  void templateAsPeopleSaveItGivesTheSameFindings() throws IOException {
    JsonNode findings = check(PADDED.getBytes(UTF_8)).json().path("findings");
    for (byte[] saved :
        List.of(
            ("\uFEFF" + PADDED.replace("\n", "\r\n")).getBytes(UTF_8),
            ("\uFEFF" + PADDED).getBytes(StandardCharsets.UTF_16LE),
            PADDED.getBytes(StandardCharsets.UTF_16),
            ("\n\t" + PADDED.replace("\n", "")).getBytes(UTF_8),
            PADDED.replace("Größe", "a line\nbreak").getBytes(UTF_8),
            ("{\"blueprint\": " + PADDED + "}").getBytes(UTF_8))) {
      assertThat(check(saved).json().path("findings")).isEqualTo(findings);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"variable\": \"whitelist\"",
        "\"value\": \"{{{ whitelist }}}\"",
        "\"value\": \"REDACTED\""
      })
  void valueThatIsLeftOpenIsNotChecked(String value) throws IOException {
    Result result = check(TEMPLATE.formatted(value).getBytes(UTF_8));
    assertThat(result.rules()).noneMatch(rule -> rule.startsWith("whitelist"));
    assertThat(result.json().path("notChecked").findValuesAsText("rule"))
        .contains("whitelist-name-missing");
  }

  @Test
  void exportCanBePreviewedButNotFixed() {
    Path file = Folders.write(dir.resolve("template.json"), PADDED);
    assertThat(Result.yarnmend("fix", file, "--dry-run").out())
        .contains("+++ b/yarn/roleConfigGroups/workers/yarn_nodemanager_env_whitelist");
    assertThat(Result.yarnmend("fix", file, "--state-dir", dir.resolve("state")).err())
        .contains("read-only");
    assertThat(file).hasContent(PADDED);
  }

  @Test
  void exportWithoutYarnOrWithOddShapesIsRefused() throws IOException {
    for (String json :
        List.of(
            "{\"cdhVersion\": 7, \"services\": 3}",
            "{\"clusters\": []}",
            "{\"clusters\": [1, null]}",
            PADDED.replace("\"YARN\"", "\"HIVE\""))) {
      assertThat(check(json.getBytes(UTF_8)).err())
          .containsPattern("has no (cluster with a )?YARN service");
    }
  }

  private static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"yarn-conf/yarn-site.xml", "yarn-site.xml", "Größe\\yarn-conf\\yarn-site.xml"})
  void zipIsReadAsAClient(String name) throws IOException {
    Result result = check(zip(Map.of(name, SITE, "../yarn-site.xml", new byte[] {'<'})));
    assertThat(result.rules())
        .contains("classpath-wildcard-pattern")
        .noneMatch(rule -> rule.startsWith("whitelist") || rule.startsWith("xml"));
  }

  @Test
  void zipThatIsTooLargeCutShortOrOfAnotherServiceIsRefused() throws IOException {
    byte[] third = new byte[Limits.FILE_BYTES / 3 + 1];
    assertThat(check(zip(Map.of("a.xml", third, "b.xml", third, "yarn-site.xml", third))).err())
        .contains("limit of 48 MiB");
    assertThat(
            check(
                    zip(
                        IntStream.rangeClosed(0, 10_000)
                            .boxed()
                            .collect(Collectors.toMap(String::valueOf, number -> new byte[0]))))
                .err())
        .contains("more than 10000 entries");
    assertThat(check(Arrays.copyOf(zip(Map.of("yarn-site.xml", SITE)), 90)).err())
        .contains("not a zip that can be read");
    assertThat(check(zip(Map.of("hive-site.xml", SITE))).err()).contains("has no yarn-site.xml");
  }
}
