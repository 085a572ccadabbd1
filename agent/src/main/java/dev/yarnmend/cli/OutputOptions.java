package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.Outcome;
import dev.yarnmend.report.TextReport;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Verdict;
import dev.yarnmend.target.FileSwap;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reports, and what its exit status means. */
final class OutputOptions {
  /** The forms of a report. */
  enum Format {
    TEXT,
    JSON
  }

  /** The least severity that gives exit status 1. */
  enum FailOn {
    ERROR,
    WARNING,
    NEVER
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json. Default: text.")
  Format format = Format.TEXT;

  @Option(
      names = "--json-file",
      paramLabel = "FILE",
      description = "Also write the JSON report to this file.")
  @Nullable Path jsonFile;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "What gives exit status 1: error, warning or never. Default: warning.")
  FailOn failOn = FailOn.WARNING;

  /** Prints a check's or a fix's report, and returns the exit status. */
  int report(Cli cli, Outcome outcome) {
    print(cli, () -> TextReport.of(outcome, cli.terminal()), () -> JsonReport.of(outcome));
    return status(outcome.verdict());
  }

  int status(Verdict verdict) {
    int failures =
        verdict.count(Severity.ERROR)
            + (failOn == FailOn.WARNING ? verdict.count(Severity.WARNING) : 0);
    return failures > 0 && failOn != FailOn.NEVER ? 1 : 0;
  }

  /** Prints a report that exists as text and as JSON. */
  void print(Cli cli, Supplier<String> text, Supplier<JsonNode> json) {
    cli.out.print(format == Format.JSON ? Json.write(json.get()) : text.get());
    cli.out.flush();
    if (jsonFile != null) {
      FileSwap.writePrivate(jsonFile.toAbsolutePath(), Json.write(json.get()));
    }
  }
}
