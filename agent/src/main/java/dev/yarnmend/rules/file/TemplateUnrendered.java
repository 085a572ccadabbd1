package dev.yarnmend.rules.file;

import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class TemplateUnrendered extends Rule {
  TemplateUnrendered() {
    super("template-unrendered", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    FileRules.reportFatal(
        context,
        ReadFailure.Kind.TEMPLATE,
        "Check the files that Puppet, Ansible or the like renders from it");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A configuration file is an ERB, Jinja or FreeMarker template that does not parse as"
                + " XML.")
        .why(
            "Deployed as it is, it stops every daemon that loads it. In a repository it says"
                + " nothing reliable about the values that a cluster gets.")
        .symptom("Unexpected character '%' (code 37)")
        .fix("Manual: render the template, and check the result.")
        .source("Hadoop's `Configuration` rejects these files on 3.3.6.")
        .example(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration>\n<% if @ha %>\n<% end %>\n</configuration>\n"))
        .build();
  }
}
