package dev.yarnmend.cli;

import dev.yarnmend.app.FixRequest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that changes configuration. */
final class PlanOptions {
  @Option(names = "--dry-run", description = "Show the changes as a diff, and make none.")
  boolean dryRun;

  @Option(
      names = "--save-plan",
      paramLabel = "FILE",
      description = "Write the plan to a file for 'fix --plan', and change nothing.")
  @Nullable Path savePlan;

  FixRequest request(FixRequest.Planning planning) {
    return new FixRequest(planning, dryRun, savePlan);
  }
}
