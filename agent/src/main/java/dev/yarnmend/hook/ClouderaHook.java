package dev.yarnmend.hook;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.connector.cloudera.HookCopy;
import dev.yarnmend.settings.Settings;
import java.util.Map;
import java.util.Optional;

/** What Cloudera Manager delivers to the hook in YARNMEND_HOOK. */
final class ClouderaHook {
  private final HookCopy copy;

  private ClouderaHook(HookCopy copy) {
    this.copy = copy;
  }

  static Optional<ClouderaHook> from(Map<String, String> environment) {
    String value = environment.getOrDefault(HookCopy.VARIABLE, "");
    return value.isEmpty()
        ? Optional.empty()
        : Optional.of(new ClouderaHook(HookCopy.parse(value)));
  }

  Settings settings() {
    return copy.settings();
  }

  /** The given facts, completed by the delivered ones. */
  Hints factsUnder(Hints given) {
    return given.toBuilder()
        .hadoop(given.hadoop() != null ? given.hadoop() : copy.facts().hadoop())
        .distribution(
            given.distribution() != null ? given.distribution() : copy.facts().distribution())
        .build();
  }
}
