package dev.yarnmend.rules.file;

import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class XmlMalformed extends Rule {
  XmlMalformed() {
    super("xml-malformed", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    FileRules.reportFatal(
        context,
        ReadFailure.Kind.MALFORMED,
        "Correct the XML; rules that need this file cannot run until then");
  }

  @Override
  public Doc doc() {
    return Doc.of("A configuration file is not XML that Hadoop can parse.")
        .why(
            "Every daemon and client that loads the file exits at once. Common causes are a blank"
                + " line before the XML declaration, a bare `&`, a second root element, and Latin-1"
                + " text in a file that does not declare it.")
        .symptom(
            "error parsing conf",
            "Illegal to have multiple roots",
            "Illegal processing instruction target")
        .fix("Manual: only the author knows what the file was meant to say.")
        .source("Hadoop's `Configuration` rejects these files on 2.7.3 to 3.5.0.")
        .example(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration>\n</configuration>\n<configuration>\n</configuration>\n"))
        .build();
  }
}
