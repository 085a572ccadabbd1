package dev.yarnmend.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Describes the hook for help and completion. {@code Main} hands real runs to {@link HookMain}
 * directly.
 */
@Command(
    description = "Repair a starting daemon's files. Logs to stderr, and always exits 0.",
    footer = "%nExample:%n  yarnmend hook \"$HADOOP_CONF_DIR\" --role nodemanager")
final class HookCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A configuration folder, or a Cloudera Manager process folder.")
  @Nullable Path folder;

  @Option(
      names = "--ambari-command",
      paramLabel = "FILE",
      description = "An Ambari agent's command file, in place of DIR.")
  @Nullable Path ambariCommand;

  @Mixin FactOptions facts;
  @Mixin SettingOptions settings;

  @Override
  int run(Cli cli) {
    throw new IllegalStateException("the hook does not run through picocli");
  }
}
