package dev.yarnmend.rules.file;

import dev.yarnmend.cluster.Problem;
import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class FileOutOfReach extends Rule {
  FileOutOfReach() {
    super("file-out-of-reach", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    for (Problem problem : context.problems(ReadFailure.Kind.OUT_OF_REACH)) {
      context
          .report(
              Severity.WARNING,
              problem,
              problem.origin().name()
                  + " was not read, so nothing that depends on it was checked: "
                  + problem.detail())
          .manualFix(
              "Run yarnmend as a user who can read the file, or on a copy that has its content"
                  + " in place");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("yarnmend could not read a file that Hadoop may well load.")
        .why(
            "The cause is a missing right, a limit on size, or an include on the network, which"
                + " yarnmend never fetches. It is a warning so that a check of unread files does"
                + " not pass for clean.")
        .fix("Manual.")
        .source("yarnmend's own limits, which docs/files.md lists.")
        .shownBy(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">\n"
                        + "  <xi:include href=\"https://config.example.com/yarn.xml\"/>\n"
                        + "</configuration>\n"));
  }
}
