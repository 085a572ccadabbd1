package dev.yarnmend.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class RolloutProgressTest {
  private final StringWriter err = new StringWriter();

  private String show(boolean bar) {
    RolloutProgress progress = new RolloutProgress(new PrintWriter(err), bar, step -> {});
    progress.step(1, 4, "restart \u001b[2J" + "x".repeat(90));
    progress.waiting("not yet");
    progress.waiting("not yet");
    progress.finish();
    return err.toString();
  }

  @Test
  void logGetsPlainLinesAndEachReasonOnce() {
    assertThat(show(false).lines().map(line -> line.substring(21)))
        .containsExactly("step 2 of 4: restart \\u001b[2J" + "x".repeat(90), "  waiting: not yet");
  }

  @Test
  void terminalGetsOneLineThatIsRedrawnAndThenErased() {
    assertThat(show(true).split("\r\u001b\\[K", -1))
        .endsWith("")
        .filteredOn(frame -> !frame.isEmpty())
        .isNotEmpty()
        .allSatisfy(
            frame ->
                assertThat(frame).startsWith("[#####---------------] 2/4 restart").hasSize(79));
  }
}
