package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Blanks;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class ClasspathSeparatorWrong extends Rule {
  /** A semicolon, a line break, or blanks before what starts a new path. */
  static final Pattern JOINT =
      Pattern.compile(";|(?<=\\S)(?:[ \\t]*+\\n\\s*+|[ \\t]++(?=[/$]|\\{\\{))");

  private static final Pattern PATH_START = Pattern.compile("[\"']?([/$~%*]|\\.{1,2}/|\\{\\{)");

  /** As in {@code /opt/a;b/*} or {@code /opt/my $RELEASE/*}, which may well exist. */
  static final Pattern MAY_BE_A_NAME =
      Pattern.compile("(?<![*\\s;]|\\.jar|_DIR|/conf)(;\\w|[ \\t]++(\\$|\\{\\{))");

  ClasspathSeparatorWrong() {
    super("classpath-separator-wrong", ClasspathRules.onUnix());
  }

  @Override
  protected void check(Context context) {
    for (Classpath classpath : Classpath.written(context.view())) {
      if (reportsPasted(context, classpath)) {
        continue;
      }
      // From 2.9 on, MapReduce's client also splits at line breaks; other applications never do.
      boolean splitsLines =
          classpath.key().equals(Classpath.MAPREDUCE) && context.hadoop().atLeast(2, 9);
      SortedMap<Integer, Integer> commas = new TreeMap<>();
      String text = classpath.text();
      ClasspathEntry fault = null;
      boolean doubtful = false;
      int previousEnd = 0;
      for (ClasspathEntry entry : classpath.entries()) {
        int before = commas.size();
        if (isPaddedColon(text, previousEnd, entry, splitsLines)) {
          commas.put(entry.separator, text.charAt(entry.separator) == ':' ? 1 : "<CPS>".length());
        }
        boolean joined =
            entry.isJoined()
                && !entry.text().contains("{%")
                && !entry.existsAsWritten(context.cluster().host());
        doubtful |= joined && MAY_BE_A_NAME.matcher(entry.text()).find();
        if (joined && !findJoints(entry, splitsLines, commas)) {
          context
              .error(
                  classpath.key(),
                  "a line break falls in the middle of a path, so containers do not find it")
              .subject(entry.text())
              .manualFix("Put the path on one line");
        }
        fault = fault == null && commas.size() > before ? entry : fault;
        previousEnd = entry.end;
      }
      if (fault != null) {
        String title = "Separate the entries with commas";
        String mended = withCommas(text, commas);
        classpath
            .error(
                context,
                fault,
                "entries are not separated by commas, so containers get paths that do not exist")
            .fix(
                doubtful
                    ? Fix.unsafe(
                        title,
                        "what looks like a separator may be part of a folder's name",
                        classpath.becoming(mended))
                    : ClasspathRepair.fix(context, classpath, title, mended));
      }
    }
  }

  /** Other separators are judged once these are gone. */
  private static boolean reportsPasted(Context context, Classpath classpath) {
    for (ClasspathEntry entry : classpath.entries()) {
      if (!unpasted(context, entry).equals(entry.text())) {
        String mended = classpath.rewritten(each -> unpasted(context, each));
        classpath
            .error(
                context,
                entry,
                "no client trims the "
                    + Blanks.describe(entry.text())
                    + ", so containers get a path that does not exist")
            .fix(ClasspathRepair.fix(context, classpath, "Remove the pasted characters", mended));
        return true;
      }
    }
    return false;
  }

  /** A pasted blank between two paths becomes a space, which is then a wrong separator. */
  private static String unpasted(Context context, ClasspathEntry entry) {
    if (Blanks.firstIn(entry.text()) == null
        || entry.runsCommand()
        || entry.existsAsWritten(context.cluster().host())) {
      return entry.text();
    }
    return entry.isJoined() ? Blanks.plain(entry.text()).trim() : Blanks.clean(entry.text());
  }

  /** Clients trim around commas only. */
  private static boolean isPaddedColon(
      String text, int previousEnd, ClasspathEntry entry, boolean splitsLines) {
    String between = text.substring(previousEnd, entry.start);
    if (entry.separator < 0 || between.contains(",")) {
      return false;
    }
    return (splitsLines ? between.replaceAll("\\s*\\n\\s*", "") : between)
        .chars()
        .anyMatch(Character::isWhitespace);
  }

  /**
   * Notes where commas belong, and how many characters each replaces. False if a break lies within
   * a path.
   */
  private static boolean findJoints(
      ClasspathEntry entry, boolean splitsLines, Map<Integer, Integer> commas) {
    Matcher joint = JOINT.matcher(entry.text());
    boolean clear = true;
    while (joint.find()) {
      int at = entry.start + joint.start();
      boolean semicolon = joint.group().equals(";");
      if (!semicolon
          && (entry.text().charAt(joint.start() - 1) == ';'
              || (splitsLines && joint.group().contains("\n")))) {
        continue;
      }
      if (semicolon) {
        commas.put(at, 1);
      } else if (entry.text().charAt(joint.start() - 1) == '*'
          || PATH_START
              .matcher(entry.text())
              .region(joint.end(), entry.text().length())
              .lookingAt()) {
        commas.put(at, joint.group().contains("\n") ? 0 : joint.group().length());
      } else {
        clear = false;
      }
    }
    return clear;
  }

  private static String withCommas(String text, SortedMap<Integer, Integer> commas) {
    StringBuilder mended = new StringBuilder();
    int done = 0;
    for (Map.Entry<Integer, Integer> comma : commas.entrySet()) {
      mended.append(text, done, comma.getKey()).append(',');
      done = comma.getKey() + comma.getValue();
    }
    return mended.append(text, done, text.length()).toString();
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "Classpath entries are separated by a semicolon, a line break or blanks, or a colon has"
                + " white space beside it, or an entry has a pasted no-break space or invisible"
                + " character.")
        .why(
            "The client splits at commas and trims there only. Anything else stays in the entry, so"
                + " Java looks for one path that does not exist and the stars survive. A colon or"
                + " `<CPS>` without white space, line breaks beside commas, and blanks inside a"
                + " folder's name all work, and are not reported.")
        .symptom(ClasspathRules.NO_MASTER)
        .fix(
            "Safe: a comma takes the separator's place, line breaks stay, and pasted "
                + "characters go. A line break in the middle of a path is manual, and a "
                + "separator that may be part of a name is unsafe."
                + ClasspathRepair.FIX)
        .safeBecause(ClasspathRepair.SAFE_BECAUSE)
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(Example.of(Classpath.YARN, "/etc/hadoop/conf;/opt/hadoop/lib/*"));
  }
}
