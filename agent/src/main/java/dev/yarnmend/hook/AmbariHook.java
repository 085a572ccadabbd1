package dev.yarnmend.hook;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Settings;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;

/** The hook on an Ambari agent's command file. */
final class AmbariHook {
  private AmbariHook() {}

  /** {@code hooks} makes the engine from the settings that the command file delivers. */
  static void run(
      Path commandFile, Hints hints, Function<Settings, Hook> hooks, Consumer<String> log) {
    throw new Refusal("this build has no Ambari support");
  }
}
