package dev.yarnmend.rules.file;

import dev.yarnmend.cluster.Problem;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Severity;
import java.util.Arrays;
import java.util.List;

/** Faults of whole files. */
public final class FileRules {
  private FileRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new XmlMalformed(),
        new TemplateUnrendered(),
        new IncludeMissing(),
        new FileOutOfReach(),
        new ElementIgnored());
  }

  /** Reports the files of one kind of failure, each of which stops whatever loads it. */
  static void reportFatal(Context context, ReadFailure.Kind kind, String cure) {
    for (Problem problem : context.problems(kind)) {
      context
          .report(
              Severity.ERROR,
              problem,
              "Hadoop cannot load " + problem.origin().name() + ": " + problem.detail())
          .stopsDaemon(context.view().role() != Role.CLIENT)
          .fix(Fix.manual(cure));
    }
  }
}
