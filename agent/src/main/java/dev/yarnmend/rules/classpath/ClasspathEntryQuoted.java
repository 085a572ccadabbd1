package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import java.util.List;

final class ClasspathEntryQuoted extends Rule {
  ClasspathEntryQuoted() {
    super("classpath-entry-quoted", ClasspathRules.onUnix());
  }

  @Override
  protected void check(Context context) {
    for (Classpath classpath : Classpath.written(context.view())) {
      List<ClasspathEntry> entries =
          Lists.filter(
              classpath.entries(), entry -> !entry.runsCommand() && !entry.text().contains("{%"));
      List<ClasspathEntry> unbalanced = Lists.filter(entries, ClasspathEntry::hasOddQuote);
      if (unbalanced.size() % 2 == 1) {
        ClasspathEntry entry = unbalanced.get(unbalanced.size() - 1);
        classpath
            .error(
                context,
                entry,
                "a double quote has no partner, so the launch script of every container fails")
            .fix(
                Fix.safe(
                    "Remove the quote",
                    classpath.becoming(classpath.replacing(entry, entry.path()))));
      }
      Fix fix = null;
      for (ClasspathEntry entry : entries) {
        if (!unquoted(context, entry).equals(entry.text())) {
          if (fix == null) {
            String mended = classpath.rewritten(each -> unquoted(context, each));
            fix = ClasspathRepair.fix(context, classpath, "Remove the quotes", mended);
          }
          classpath
              .error(
                  context,
                  entry,
                  "single quotes stay in the path "
                      + entry.text()
                      + ", so containers do not find it")
              .fix(fix);
        }
      }
    }
  }

  private static String unquoted(Context context, ClasspathEntry entry) {
    String text = entry.text();
    if (!text.contains("'")
        || entry.isJoined()
        || entry.runsCommand()
        || text.contains("{%")
        || entry.existsAsWritten(context.cluster().host())) {
      return text;
    }
    return text.startsWith("'") ? text.replace("'", "") : text.replaceFirst("'+$", "");
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A classpath entry is in single quotes, or the value has a double quote without a"
                + " partner.")
        .why(
            "The launch script puts the value between double quotes. Single quotes then stay in the"
                + " path, and an odd double quote is a shell syntax error. Balanced double quotes"
                + " work, and are not reported.")
        .symptom("unexpected EOF while looking for matching", ClasspathRules.NO_MASTER)
        .fix(
            "Safe: the quotes are removed. A path with blanks needs none, and with an odd"
                + " double quote no container starts today."
                + ClasspathRepair.FIX)
        .safeBecause(ClasspathRepair.SAFE_BECAUSE)
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(Example.of(Classpath.YARN, "/etc/hadoop/conf,'/opt/hadoop/lib/*'"));
  }
}
