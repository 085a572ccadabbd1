package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.report.RolloutProgress;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.restart.Pacer;
import dev.yarnmend.restart.Rollout;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.yarn.DaemonPages;
import dev.yarnmend.target.yarn.HttpPages;
import java.time.Duration;
import java.util.function.Consumer;

/** What the commands that restart have in common: the way to YARN's daemons, and the progress. */
final class Restarts implements AutoCloseable {
  private static final Duration DAEMON_TIMEOUT = Duration.ofSeconds(30);

  private final TargetOptions options;
  private final RolloutProgress progress;
  private final Http http;

  Restarts(Cli cli, TargetOptions options, Consumer<String> listener) {
    this.options = options;
    this.progress =
        new RolloutProgress(
            cli.err,
            Terminal.isInteractive() && !"dumb".equals(cli.environment.get("TERM")),
            listener);
    this.http = Http.forDaemons(options.login.login(), DAEMON_TIMEOUT);
  }

  Restarts(Cli cli, TargetOptions options) {
    this(cli, options, step -> {});
  }

  Rollout rollout(Target target) {
    return new Rollout(target, options.settings(), this::pages, Pacer.REAL, progress);
  }

  DaemonPages pages(Cluster cluster) {
    return new HttpPages(cluster, options.resourceManagers, http);
  }

  /** Prints the report, with its JSON added to the document's, and returns the exit status. */
  static int report(
      Cli cli, OutputOptions output, ObjectNode document, RolloutReport report, int status) {
    document.set("restart", report.toJson());
    if (document.path("applied").asBoolean()
        || (report.tookSteps() && report.ending() != RolloutReport.Ending.PLANNED)) {
      output.markChanged();
    }
    // HTML and SARIF have no place for it, and must stay well-formed.
    boolean aside =
        output.format != OutputOptions.Format.TEXT && output.format != OutputOptions.Format.JSON;
    cli.err.print(aside ? report.toText() : "");
    output.print(cli, () -> aside ? "" : report.toText(), () -> document);
    return report.succeeded() ? status : Cli.FAILED;
  }

  @Override
  public void close() {
    http.close();
  }
}
