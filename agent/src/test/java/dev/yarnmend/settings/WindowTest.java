package dev.yarnmend.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.config.Refusal;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          always                              | 2026-03-04T13:00:00Z | true
          01:00-03:00 UTC                     | 2026-03-04T01:00:00Z | true
          01:00-03:00 UTC                     | 2026-03-04T03:00:00Z | false
          Sat 22:00-04:00 Europe/Berlin       | 2026-03-07T21:00:00Z | true
          Sat 22:00-04:00 Europe/Berlin       | 2026-03-08T02:59:00Z | true
          Sat 22:00-04:00 Europe/Berlin       | 2026-03-07T02:00:00Z | false
          Sat 22:00-04:00 Europe/Berlin       | 2026-03-08T21:00:00Z | false
          Sat 22:00-04:00 Europe/Berlin       | 2026-03-29T02:30:00Z | false
          Fri-Mon,Wed 00:00-24:00 Asia/Tokyo  | 2026-03-08T16:00:00Z | true
          Fri-Mon,Wed 00:00-24:00 Asia/Tokyo  | 2026-03-09T16:00:00Z | false
          """)
  void isOpenByItsZonesClock(String window, String time, boolean open) {
    assertThat(Window.parse(window).isOpen(Instant.parse(time))).isEqualTo(open);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "22:00-04:00",
        "Sat 25:00-04:00 UTC",
        "Caturday 01:00-02:00 UTC",
        "01:00-02:00 Mars/Base"
      })
  void badWindowIsRefusedAsItIsGiven(String window) {
    assertThatThrownBy(() -> Settings.DEFAULTS.with(Setting.RESTART_WINDOW, window))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("restart-window", window);
  }
}
