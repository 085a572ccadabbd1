package dev.yarnmend.restart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.testing.Project;
import org.junit.jupiter.api.Test;

class ReleasedRolloutTest {
  @Test
  void rolloutRecordOfAnEarlierReleaseOpensWhole() {
    JsonNode stored =
        Json.readStored(
            Project.ROOT.resolve("agent/src/test/resources/released/0.1/journal/rollout.json"),
            RolloutFile.FORMAT,
            RolloutFile.VERSION);
    JsonNode reopened =
        Json.parse(
            Json.write(RolloutFile.toJson(RolloutFile.fromJson(stored))).getBytes(UTF_8),
            "the record");
    assertThat(stored.properties())
        .filteredOn(field -> !field.getKey().equals("version"))
        .hasSize(15)
        .allSatisfy(field -> assertThat(reopened.get(field.getKey())).isEqualTo(field.getValue()));
  }
}
