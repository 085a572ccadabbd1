package dev.yarnmend.generate;

import dev.yarnmend.testing.Generated;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("daemons")
class PropertyTableIT {
  @Test
  void catalogueIsWhatTheReleasedJarsSay() throws Exception {
    Generated.assertCurrent(
        "agent/src/main/resources/dev/yarnmend/catalogue/properties.tsv", PropertyTable.generate());
  }
}
