package dev.yarnmend.generate;

import dev.yarnmend.testing.Generated;
import org.junit.jupiter.api.Test;

class DefaultsTableIT {
  @Test
  void tableIsWhatTheReleasedJarsSay() throws Exception {
    Generated.assertCurrent(
        "agent/src/main/resources/dev/yarnmend/config/defaults.tsv", DefaultsTable.generate());
  }
}
