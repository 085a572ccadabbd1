package dev.yarnmend.rules.file;

import dev.yarnmend.cluster.Problem;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

/** A rule for one kind of read failure that stops whatever loads the file. */
final class FileUnloadable extends Rule {
  private final ReadFailure.Kind kind;
  private final String advice;
  private final Doc.Builder page;
  private final String exampleFile;
  private final String exampleText;

  FileUnloadable(
      String id,
      ReadFailure.Kind kind,
      String advice,
      Doc.Builder page,
      String exampleFile,
      String exampleText) {
    super(id, Scope.allRoles());
    this.kind = kind;
    this.advice = advice;
    this.page = page;
    this.exampleFile = exampleFile;
    this.exampleText = exampleText;
  }

  @Override
  protected void check(Context context) {
    for (Problem problem : context.problems(kind)) {
      context
          .report(
              Severity.ERROR,
              problem,
              "Hadoop cannot load " + problem.origin().name() + ": " + problem.detail())
          .stopsDaemon(context.role() != Role.CLIENT)
          .manualFix(advice);
    }
  }

  @Override
  public Doc doc() {
    return page.shownBy(new Example().file(exampleFile, exampleText));
  }
}
