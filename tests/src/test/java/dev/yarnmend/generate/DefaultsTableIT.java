package dev.yarnmend.generate;

import dev.yarnmend.testing.Generated;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("daemons")
class DefaultsTableIT {
  @Test
  void tableIsWhatTheReleasedJarsSay() throws Exception {
    Generated.assertCurrent(
        "agent/src/main/resources/dev/yarnmend/config/defaults.tsv", DefaultsTable.generate());
  }
}
