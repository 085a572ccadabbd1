package dev.yarnmend.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.yarnmend.harness.Child;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifIT {
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
          .getSchema(SarifIT.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"));

  @Test
  void reportIsValidAndPointsIntoTheRepository(@TempDir Path repository) {
    Folders.write(
        repository.resolve("my conf"),
        Example.of("yarn.acl.enable", "true")
            .with("yarn.application.classpath", "{{A}}/[x]/*.jar"));
    JsonNode log =
        Child.start(
                new ProcessBuilder(
                        Project.LAUNCHER.toString(),
                        "check",
                        "my conf",
                        "--format",
                        "sarif",
                        "--ignore",
                        "acls-protect-nothing=a test cluster")
                    .directory(repository.toFile()))
            .finish()
            .json();

    assertThat(SCHEMA.validate(log)).isEmpty();
    JsonNode first = log.at("/runs/0/results/0");
    assertThat(first.path("ruleId").asText()).isEqualTo("classpath-wildcard-pattern");
    assertThat(first.at("/message/text").asText()).startsWith("{{{{A}}}}/\\[x\\]/*.jar");
    assertThat(first.at("/locations/0/physicalLocation").toString())
        .isEqualTo(
            "{\"artifactLocation\":{\"uri\":\"my%20conf/yarn-site.xml\"},\"region\":{\"startLine\":9}}");
    assertThat(log.findValuesAsText("justification")).containsExactly("a test cluster");
    assertThat(log.at("/runs/0/tool/driver/rules").findValuesAsText("id"))
        .containsAll(log.findValuesAsText("ruleId"));
    assertThat(SCHEMA.validate(((ObjectNode) log).put("version", "3"))).isNotEmpty();
  }

  @Test
  void everyRulesExampleGivesAValidReport() {
    for (Rule rule : Rules.all()) {
      Example example = rule.doc().example();
      Outcome outcome =
          Outcome.of(
              "/conf",
              Checks.run(Checks.read(example), example.settings()),
              null,
              null,
              List.of("a warning"));
      assertThat(SCHEMA.validate(SarifReport.of(outcome))).as(rule.id()).isEmpty();
    }
  }
}
