package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Blanks;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.rules.classpath.Whitelisting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class WhitelistEntryPadded extends Rule {
  private static final String KEY = ContainerEnvironment.WHITELIST;

  /** White space within a manager's token is the manager's. */
  private static final Pattern TOKEN_OR_GAP =
      Pattern.compile("(\\{\\{.*?\\}\\}|\\{%.*?%\\})|[,\\s]*\\s[,\\s]*");

  WhitelistEntryPadded() {
    super("whitelist-entry-padded", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    String list = context.view().raw(KEY);
    if (list == null) {
      return;
    }
    List<String> entries = Arrays.asList(list.split(","));
    String mended = mend(Blanks.plain(list));
    List<String> lost =
        Lists.filter(Lists.trimmed(mended), name -> !entries.contains(name) && !name.contains("{"));
    if (lost.isEmpty()) {
      return;
    }
    Map<String, String> held = new Whitelisting(context).holdBack(lost);
    String title = "Remove the " + Blanks.describe(list);
    if (!lost.isEmpty()) {
      String partly = mended;
      // A name that needs consent keeps one blank, and so stays without effect.
      for (String name : held.keySet()) {
        partly = Lists.rename(partly, name, " " + name);
      }
      report(context, entries, lost).fix(Fix.safe(title, context.view().set(KEY, partly)));
    }
    if (!held.isEmpty()) {
      report(context, entries, new ArrayList<>(held.keySet()))
          .unsafeFix(title, String.join("; ", held.values()), context.view().set(KEY, mended));
    }
  }

  private static Finding.Builder report(Context context, List<String> entries, List<String> lost) {
    String names = Lists.prose(lost);
    Finding.Builder finding =
        context.hadoop().major() >= 3
            ? context.errorIfVersionKnown(
                KEY, "the whitelist is not trimmed, so containers do not get " + names)
            : context.note(
                KEY,
                "the whitelist is not trimmed, so after an upgrade to Hadoop 3 containers will not"
                    + " get "
                    + names);
    finding.variables(lost);
    int at = 0;
    for (String entry : entries) {
      if (Arrays.asList(Blanks.plain(entry).split("\\s+")).contains(lost.get(0))) {
        return finding.subjectAt(entry, at);
      }
      at += entry.length() + 1;
    }
    return finding;
  }

  private static String mend(String list) {
    StringBuffer mended = new StringBuffer();
    Matcher part = TOKEN_OR_GAP.matcher(list);
    while (part.find()) {
      part.appendReplacement(
          mended,
          part.group(1) != null
              ? "$1"
              : part.start() == 0 || part.end() == list.length() ? "" : ",");
    }
    return part.appendTail(mended).toString();
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A name in `yarn.nodemanager.env-whitelist` has a blank, a line break or an invisible"
                + " character beside it.")
        .why(
            "The NodeManager splits the list at commas and does not trim it, so the padded name"
                + " matches no variable. Nothing is logged. On Hadoop 2 containers inherit"
                + " everything, and this is only a note.")
        .symptom("/bin/java: No such file or directory")
        .fix(
            "Safe: the padding is removed, pasted no-break spaces and invisible "
                + "characters included. Unsafe for a name to which `hadoop-env.sh` or "
                + "`yarn-env.sh` gives a value of its own, or whose classpath entries stand "
                + "ahead of working ones.")
        .safeBecause(Whitelisting.SAFE_BECAUSE)
        .source("Seen on Hadoop 3.1.1 to 3.5.0.")
        .shownBy(Example.of(KEY, "JAVA_HOME, HADOOP_HOME,PATH,LANG,TZ").option("hadoop", "3.3.6"));
  }
}
