package dev.yarnmend.rules.property;

import dev.yarnmend.cluster.Entry;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class CdataLost extends Rule {
  CdataLost() {
    super("cdata-lost", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    boolean apache = context.isApache();
    for (Entry entry : context.view().entries()) {
      if (entry.lostCdata()) {
        context
            .report(
                apache ? Severity.ERROR : Severity.WARNING,
                entry,
                "Hadoop 3.1.1"
                    + (apache ? "" : ", unless the vendor has patched it,")
                    + " drops CDATA sections, so this reads as "
                    + (entry.raw() == null ? "unset" : "only the text around them"))
            .manualFix("Write the value without CDATA, with &lt; for < and &amp; for &");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A value is in a CDATA section, which Hadoop 3.1.1 drops.")
        .why(
            "The file looks right and every other release reads it, but on 3.1.1 the key is"
                + " silently unset. HDP 3 and CDP 7 are built on that release; whether their builds"
                + " have the fault is not known, so there it is a warning.")
        .fix("Manual: entity escapes work on every release.")
        .source("Seen on Hadoop 3.1.1.")
        .shownBy(
            new Example()
                .file(
                    "yarn-site.xml",
                    "<configuration>\n"
                        + "  <property><name>yarn.admin.acl</name><value><![CDATA[yarn]]></value></property>\n"
                        + "</configuration>\n")
                .option("hadoop", "3.1.1"));
  }
}
