package dev.yarnmend.cli;

import dev.yarnmend.app.CheckService;
import dev.yarnmend.cluster.JavaRelease;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Target;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Report what is wrong. Nothing is changed.",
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
    CheckService service = new CheckService(options.inspector(cli));
    if (upgradeTo != null) {
      return output.report(
          cli,
          service.checkUpgrade(
              options.opener(cli).orThisMachine(cli.environment),
              upgradeTo,
              upgradeJava == null ? null : JavaRelease.parse(upgradeJava)));
    }
    try (Target target = options.openToRead(cli)) {
      return output.report(cli, service.check(target));
    }
  }

  @Override
  Set<OutputOptions.Format> formats() {
    return EnumSet.allOf(OutputOptions.Format.class);
  }
}
