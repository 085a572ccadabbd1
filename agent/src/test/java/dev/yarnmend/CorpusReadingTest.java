package dev.yarnmend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Published configurations are read as Hadoop reads them, and the headline rules raise no false
 * alarm.
 */
@Tag("slow")
class CorpusReadingTest {
  private static final String HEADLINE =
      "(classpath|whitelist|failover|job-acls|acls-protect|auto-queue-creation|xml-malformed).*";

  @Test
  void everyFolderThatHadoopLoadsIsReadAndTheOthersGetTheirCause() throws IOException {
    Path corpus = Outside.shared("corpus");
    String verdicts = Folders.read(corpus.resolve("hadoop-3.3.6-verdicts.tsv"));
    List<Path> folders;
    try (Stream<Path> all = Files.list(corpus)) {
      folders = all.filter(Files::isDirectory).toList();
    }
    assertThat(folders)
        .hasSizeGreaterThan(30)
        .allSatisfy(
            folder -> {
              Result result = Result.yarnmend("check", folder, "--format", "json");
              if (ConfigFile.xmlFiles().stream()
                  .noneMatch(file -> Files.exists(folder.resolve(file.fileName())))) {
                assertThat(result.err()).contains("has none of");
              } else if (verdicts.contains("LOAD\t" + folder.getFileName() + "\t")) {
                assertThat(result.rules()).contains("template-unrendered");
              } else {
                assertThat(result.rules())
                    .doesNotContain(
                        "xml-malformed",
                        "template-unrendered",
                        "include-missing",
                        "file-out-of-reach");
              }
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"cm-client-09", "hdp-13-trino-docker"})
  void vendorsFolderHasNoError(String name) {
    assertNoHeadlineError(Outside.shared("corpus/" + name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"HDP-2.6", "BIGTOP-3.3.0"})
  void stackDefaultsHaveNoError(String stack, @TempDir Path folder) {
    JsonNode types =
        Json.parse(
            FileSource.require(
                Outside.shared("ambari/recordings/stack-defaults/" + stack + ".json")),
            stack);
    Example example = new Example();
    ConfigFile.xmlFiles()
        .forEach(
            file ->
                types
                    .path(file.stem())
                    .properties()
                    .forEach(
                        property ->
                            example.in(
                                file.fileName(), property.getKey(), property.getValue().asText())));
    assertNoHeadlineError(Folders.write(folder, example));
    assertNoHeadlineError(folder, "--distribution", stack);
  }

  private static void assertNoHeadlineError(Path folder, String... facts) {
    JsonNode findings =
        Result.yarnmend(
                Stream.concat(Stream.of("check", folder, "--format", "json"), Stream.of(facts))
                    .toArray())
            .json()
            .path("findings");
    assertThat(findings)
        .noneMatch(
            finding ->
                finding.path("severity").asText().equals("error")
                    && finding.path("rule").asText().matches(HEADLINE));
  }
}
