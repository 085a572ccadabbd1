package dev.yarnmend.hook;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.settings.SettingsFile;
import dev.yarnmend.target.LocalHost;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hook's command line. It has its own small parser, since picocli would double the time of a
 * start.
 */
final class HookArguments {
  @Nullable Path folder;
  @Nullable Path ambariCommand;
  final Hints hints;
  final Settings settings;

  HookArguments(List<String> arguments) {
    Hints.Builder facts = Hints.builder().host(new LocalHost(null));
    Settings file = Settings.DEFAULTS;
    Settings flags = Settings.DEFAULTS;
    Deque<String> rest = new ArrayDeque<>(arguments);
    while (!rest.isEmpty()) {
      String argument = rest.remove();
      if (!argument.startsWith("--")) {
        if (folder != null) {
          throw new Refusal("hook takes one folder");
        }
        folder = Paths.get(argument);
      } else if (!argument.equals("--on-host")) {
        String[] option = argument.substring(2).split("=", 2);
        if (option.length == 1 && rest.isEmpty()) {
          throw new Refusal("--" + option[0] + " needs a value");
        }
        String value = option.length == 2 ? option[1] : rest.remove();
        if (option[0].equals("settings")) {
          file = SettingsFile.read(Paths.get(value));
        } else if (option[0].equals("ambari-command")) {
          ambariCommand = Paths.get(value);
        } else if (!facts.option(option[0], value)) {
          flags = flags.with(Setting.parse(option[0]), value);
        }
      }
    }
    hints = facts.build();
    settings = file.overriddenBy(flags);
  }
}
