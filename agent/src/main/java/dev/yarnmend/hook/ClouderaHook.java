package dev.yarnmend.hook;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.settings.Settings;
import java.util.Map;
import java.util.Optional;

/** What Cloudera Manager delivers to the hook in YARNMEND_HOOK. */
final class ClouderaHook {
  private ClouderaHook() {}

  static Optional<ClouderaHook> from(Map<String, String> environment) {
    return Optional.empty();
  }

  Settings settings() {
    return Settings.DEFAULTS;
  }

  Hints factsUnder(Hints given) {
    return given;
  }
}
