package dev.yarnmend.config;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What we rely on where a library does the work. */
class PlumbingTest {
  @Test
  void streamIsReadUpToItsLimitAndNoFurther() throws IOException {
    assertThat(Limits.read(new ByteArrayInputStream(new byte[8]), 8)).hasSize(8);
    assertThatThrownBy(() -> Limits.read(new ByteArrayInputStream(new byte[9]), 8))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("larger than the limit");
  }

  @Test
  void firstOfTheNearestNamesWithinTheDistanceIsSuggested() {
    assertThat(Spelling.nearest("chek", List.of("chunk", "check", "cheek"), 2)).contains("check");
    assertThat(Spelling.nearest("chek", List.of("chunk"), 1)).isEmpty();
  }

  @Test
  void asciiJsonReadsBackTheSame() {
    JsonNode tree = Json.object().put("caf\u00e9", "\ud83d\ude00");
    assertThat(Json.parse(Json.writeAscii(tree).getBytes(US_ASCII), "it")).isEqualTo(tree);
  }

  @Test
  void namedFileThatCannotBeReadIsNoOutage(@TempDir Path folder) {
    assertThat(catchThrowableOfType(Refusal.class, () -> FileSource.require(folder)).failureKind())
        .isEqualTo(Refusal.Kind.INVALID_INPUT);
  }
}
