package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.testing.Project;
import org.junit.jupiter.api.Test;

class ReleasedLedgerTest {
  @Test
  void rolloutRecordOfAnEarlierReleaseOpensWhole() {
    JsonNode stored =
        Json.readStored(
            Project.ROOT.resolve("agent/src/test/resources/released/0.1/journal/rollout.json"),
            Ledger.FORMAT,
            Ledger.VERSION);
    JsonNode reopened = Ledger.fromJson(stored).toJson();
    assertThat(stored.properties())
        .filteredOn(field -> !field.getKey().equals("version"))
        .hasSize(15)
        .allSatisfy(field -> assertThat(reopened.get(field.getKey())).isEqualTo(field.getValue()));
  }
}
