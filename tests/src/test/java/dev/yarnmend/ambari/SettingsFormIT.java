package dev.yarnmend.ambari;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Generated;
import dev.yarnmend.testing.Project;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SettingsFormIT {
  @Test
  void formAndThemeFollowTheSettings() {
    Generated.assertCurrent(
        "descriptors/ambari/service/configuration/yarnmend-env.xml", SettingsForm.configuration());
    Generated.assertCurrent("descriptors/ambari/service/themes/theme.json", SettingsForm.theme());
  }

  @Test
  void scriptsKnowTheSameOwnKeysAndDefaults() {
    String script = Folders.read(Project.ROOT.resolve("scripts/ambari/service/yarnmend_helper.py"));

    assertThat(script)
        .contains(
            SettingsForm.OWN.stream()
                .map(field -> "    \"%s\": \"%s\",\n".formatted(field.name(), field.value()))
                .collect(Collectors.joining("", "OWN_KEYS = {\n", "}")));
  }
}
