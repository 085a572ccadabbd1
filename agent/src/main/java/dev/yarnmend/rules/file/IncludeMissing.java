package dev.yarnmend.rules.file;

import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class IncludeMissing extends Rule {
  IncludeMissing() {
    super("include-missing", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    FileRules.reportFatal(
        context,
        ReadFailure.Kind.MISSING_INCLUDE,
        "Copy the missing file too, or give the include an <xi:fallback/>");
  }

  @Override
  public Doc doc() {
    return Doc.of("A configuration file includes another that does not exist, and has no fallback.")
        .why(
            "Hadoop refuses the whole file. It usually happens when a client's files are copied"
                + " without the ones that they include.")
        .symptom("Fetch fail on include for", "An include with href")
        .fix("Manual: the missing content is not known.")
        .source("Hadoop's `Configuration` rejects these files on 2.7.3 to 3.5.0.")
        .example(
            new Example()
                .file(
                    "core-site.xml",
                    "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">\n"
                        + "  <xi:include href=\"mounts.xml\"/>\n"
                        + "</configuration>\n"))
        .build();
  }
}
