package dev.yarnmend.cli;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.JavaRelease;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Mender;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.rules.Upgrade;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.target.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Report what is wrong. Nothing is changed.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend check /etc/hadoop/conf --on-host%n  yarnmend check --ambari"
            + " https://ambari:8443 --user viewer --format json%n  yarnmend check /etc/hadoop/conf"
            + " --upgrade-to cdp-7.1.9")
final class CheckCommand extends Subcommand {
  @Option(
      names = "--upgrade-to",
      paramLabel = "DIST-VERSION",
      description =
          "Also report what will fail on this release, such as hdp-3.1, cdp-7.1.9 or apache-3.4.3.")
  @Nullable String upgradeTo;

  @Option(
      names = "--upgrade-java",
      paramLabel = "MAJOR",
      description = "The Java version after that upgrade, if it changes.")
  @Nullable String upgradeJava;

  @Mixin OutputOptions output;
  @Mixin TargetOptions options;

  @Override
  int run(Cli cli) {
    if (upgradeJava != null && upgradeTo == null) {
      throw new Refusal("--upgrade-java needs --upgrade-to, which may name today's release");
    }
    try (Target target = options.openToRead(cli)) {
      Verdict verdict = Checks.run(target.read(), options.settings());
      if (upgradeTo != null) {
        verdict = Upgrade.compare(verdict, checkNext(cli, verdict.cluster().facts(), upgradeTo));
      }
      List<String> warnings = new ArrayList<>(target.notices());
      if (target.fleet().isPresent() || !options.resourceManagers.isEmpty()) {
        warnings.addAll(Mender.review(target, options.settings()));
      }
      return output.report(cli, Outcome.of(target, verdict, null, null, warnings));
    }
  }

  /**
   * The target is read anew, since the next release has its own defaults and its own way with XML.
   */
  private Verdict checkNext(Cli cli, Facts today, String release) {
    Hints hints =
        options
            .facts
            .hints(cli.environment)
            .upgraded(today, release, upgradeJava == null ? null : JavaRelease.parse(upgradeJava));
    try (Target target = options.open(hints)) {
      return Checks.run(target.read(), options.settings());
    }
  }
}
