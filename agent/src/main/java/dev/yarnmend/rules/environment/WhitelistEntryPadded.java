package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
    String mended = mend(list);
    List<String> lost =
        Lists.trimmed(mended).stream()
            .filter(name -> !entries.contains(name) && !name.contains("{"))
            .collect(Collectors.toList());
    if (lost.isEmpty()) {
      return;
    }
    String names = Lists.prose(lost);
    Finding.Builder finding =
        context.facts().hadoop().major() >= 3
            ? context.errorIfVersionKnown(
                KEY, "the whitelist is not trimmed, so containers do not get " + names)
            : context.note(
                KEY,
                "the whitelist is not trimmed, so after an upgrade to Hadoop 3 containers will not"
                    + " get "
                    + names);
    finding
        .subject(
            entries.stream()
                .filter(entry -> !entry.equals(lost.get(0)) && entry.contains(lost.get(0)))
                .findFirst()
                .orElse(""))
        .fix(Fix.safe("Remove the white space", context.view().set(KEY, mended)));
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
            "A name in `yarn.nodemanager.env-whitelist` has a blank or a line break beside it.")
        .why(
            "The NodeManager splits the list at commas and does not trim it, so the padded name"
                + " matches no variable. Nothing is logged. On Hadoop 2 containers inherit"
                + " everything, and this is only a note.")
        .symptom("/bin/java: No such file or directory")
        .fix("Safe: the white space is removed.")
        .source("Seen on Hadoop 3.1.1 to 3.5.0.")
        .example(Example.of(KEY, "JAVA_HOME, HADOOP_HOME,PATH,LANG,TZ").option("hadoop", "3.3.6"))
        .build();
  }
}
