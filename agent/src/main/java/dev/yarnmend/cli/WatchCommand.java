package dev.yarnmend.cli;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.restart.Mandate;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.FileSwap;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Http;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Check on an interval, and with auto-restart roll stale roles. It ends on SIGTERM.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExample:%n  yarnmend watch --ambari https://ambari:8443 --user ops --json-file"
            + " status.json \\%n    --auto-restart ours --restart-window 'Sat,Sun 22:00-04:00"
            + " Europe/Berlin'")
final class WatchCommand extends Subcommand {
  @Option(
      names = "--json-file",
      paramLabel = "FILE",
      description = "Keep the latest check's JSON report in this file, for an alert to read.")
  @Nullable Path jsonFile;

  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    Settings settings = options.settings();
    refuseWhatWaitingCannotMend(cli, settings);
    int interval = settings.number(Setting.WATCH_INTERVAL);
    WatchStatus status = new WatchStatus(cli, jsonFile, interval);
    try (Termination termination = new Termination();
        Restarts restarts = new Restarts(cli, options, status::rolling)) {
      Mandate mandate = Mandate.ofWatch(settings, termination::isRequested);
      do {
        try (Target target = options.open(cli)) {
          Verdict verdict = Checks.run(target.read(), settings);
          status.checked(Outcome.of(target, verdict, null, null, target.notices()));
          if (target.fleet().isPresent()) {
            termination.defer(() -> status.rolled(roll(restarts, target, mandate)));
          } else {
            status.publish();
          }
        } catch (Refusal e) {
          status.failed(e.reason());
        }
      } while (!termination.await(Duration.ofSeconds(interval)));
    }
    return 0;
  }

  private static RolloutReport roll(Restarts restarts, Target target, Mandate mandate) {
    try {
      return restarts.rollout(target).run(mandate);
    } catch (Refusal e) {
      return new RolloutReport().end(RolloutReport.Ending.REFUSED, e.reason());
    }
  }

  private void refuseWhatWaitingCannotMend(Cli cli, Settings settings) {
    options.facts.hints(cli.environment);
    List<String> managers =
        Stream.of(options.ambari, options.cloudera)
            .filter(Objects::nonNull)
            .collect(Collectors.toList());
    managers.forEach(Http::baseUrl);
    if (managers.size() != 1 || options.path != null) {
      options.open(cli).close();
      if (!settings.is(Setting.AUTO_RESTART, "off")) {
        throw new Refusal("auto-restart needs a manager: --ambari URL or --cloudera URL");
      }
    }
    if (jsonFile != null) {
      FileSwap.requireWritable(jsonFile.toAbsolutePath());
    }
  }
}
