package dev.yarnmend.hook;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.connector.ambari.CommandFile;
import dev.yarnmend.settings.Settings;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The hook on an Ambari agent's command file. */
final class AmbariHook {
  private AmbariHook() {}

  /** {@code hooks} makes the engine from the settings that the command file delivers. */
  static void run(
      Path commandFile, Hints hints, Function<Settings, Hook> hooks, Consumer<String> log) {
    CommandFile command = new CommandFile(commandFile, hints);
    if (command.isInUpgrade()) {
      log.accept("a stack upgrade is under way; nothing changed");
      return;
    }
    Optional<Settings> settings = command.settings();
    if (settings.isPresent()) {
      hooks.apply(settings.get()).run(command, true);
    } else {
      log.accept("the cluster has no YARNMEND service; nothing changed");
    }
  }
}
