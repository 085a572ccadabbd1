package dev.yarnmend.rules.file;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Origin;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class ElementIgnored extends Rule {
  ElementIgnored() {
    super("element-ignored", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    for (ConfigFile file : view.role().files()) {
      for (Origin orphan : view.layer(file).orphans()) {
        context
            .reportText(
                Severity.WARNING,
                orphan.name(),
                orphan.line(),
                null,
                "Hadoop ignores this value, which is not inside a <property> with a <name>")
            .subject(orphan.toString())
            .manualFix("Check the spelling and nesting of <property> and <name>");
      }
      for (Entry entry : view.layer(file).entries()) {
        String name = entry.displacedName();
        if (name != null) {
          Origin origin = entry.origin();
          context
              .reportText(
                  Severity.WARNING,
                  origin.name(),
                  origin.line(),
                  name,
                  "this shares its <property> with "
                      + entry.writtenName()
                      + ", and Hadoop keeps only the last name")
              .relatedTo(entry.key())
              .manualFix("Give each name and its value a <property> of their own");
        }
        if (entry.raw() == null && entry.strayElement() != null) {
          context
              .report(
                  Severity.WARNING,
                  entry,
                  "Hadoop ignores <" + entry.strayElement() + ">, so this property has no value")
              .manualFix("Write <value>");
        }
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A `<property>` holds several names, or it, its `<name>` or its `<value>` is misspelt.")
        .why(
            "The file is well-formed, so it loads without a word, and the setting is simply"
                + " absent.")
        .fix("Manual: correcting the element wakes a value.")
        .source("Hadoop's `Configuration`.")
        .shownBy(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration>\n"
                        + "  <property><name>yarn.acl.enable</name><vaule>true</vaule></property>\n"
                        + "</configuration>\n"));
  }
}
