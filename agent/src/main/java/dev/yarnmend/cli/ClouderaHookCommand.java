package dev.yarnmend.cli;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.cloudera.ClouderaTarget;
import dev.yarnmend.target.cloudera.ClouderaTargets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Switch the restart hook on or off, in YARN's environment valve in Cloudera Manager.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExample:%n  yarnmend cloudera-hook enable --cloudera https://manager:7183 --user"
            + " configurator")
final class ClouderaHookCommand extends Subcommand {
  /** What to do with the hook. */
  enum Action {
    ENABLE,
    DISABLE
  }

  @Parameters(paramLabel = "ACTION", description = "enable or disable.")
  Action action = Action.ENABLE;

  @Option(
      names = "--cloudera",
      required = true,
      paramLabel = "URL",
      description = "The Cloudera Manager server.")
  String url = "";

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Which cluster, where there are several.")
  @Nullable String cluster;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Which YARN service, where the cluster has several. Default: the first.")
  @Nullable String service;

  @Mixin LoginOptions login;
  @Mixin SettingOptions settingOptions;

  @Override
  int run(Cli cli) {
    Settings settings = settingOptions.settings();
    Rules.selectedBy(settings);
    Rules.named(settings.list(Setting.HOOK_RULES), Setting.HOOK_RULES);
    try (ClouderaTarget target =
            ClouderaTargets.server(url, cluster, service, login.login(), Hints.NONE);
        Target.Lock lock = target.lock()) {
      cli.out.println(
          Terminal.inert(
              action == Action.ENABLE
                  ? target.restartHook().enable(settings, Journal.of(target, settings).held())
                  : target.restartHook().disable()));
      return 0;
    }
  }
}
