package dev.yarnmend.rules.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** The options that only some Java releases accept. */
public final class JavaOptions {
  /** Makes the JVM pass over an option that it does not know. */
  static final String LENIENCE = "-XX:+IgnoreUnrecognizedVMOptions";

  private static final int NEWEST = Integer.MAX_VALUE;

  /**
   * An option's start, without the sign of a switch, and the first and last release that start with
   * it.
   */
  private static final Object[][] KNOWN = {
    {"--add-opens", 9, NEWEST},
    {"--add-exports", 9, NEWEST},
    {"--add-modules", 9, NEWEST},
    {"--illegal-access", 9, NEWEST},
    {"-Xlog:", 9, NEWEST},
    {"-XX:UseZGC", 11, NEWEST},
    {"-XX:PrintGCDateStamps", 6, 8},
    {"-XX:PrintGCTimeStamps", 6, 8},
    {"-XX:UseGCLogFileRotation", 6, 8},
    {"-XX:NumberOfGCLogFiles", 6, 8},
    {"-XX:GCLogFileSize", 6, 8},
    {"-XX:PrintTenuringDistribution", 6, 8},
    {"-XX:PrintHeapAtGC", 6, 8},
    {"-XX:PrintGCApplicationStoppedTime", 6, 8},
    {"-XX:PrintAdaptiveSizePolicy", 6, 8},
    {"-Djava.ext.dirs=/", 6, 8},
    {"-Djava.endorsed.dirs=/", 6, 8},
    {"-Xbootclasspath/p:", 6, 8},
    {"-XX:UseParNewGC", 6, 9},
    {"-d64", 6, 9},
    {"-XX:AggressiveOpts", 6, 12},
    {"-XX:UseConcMarkSweepGC", 6, 14},
    {"-XX:CMS", 6, 14},
    {"-XX:UseCMS", 6, 14},
    {"-XX:UseParallelOldGC", 6, 15},
    {"-XX:PermSize", 6, 16},
    {"-XX:MaxPermSize", 6, 16},
    {"-XX:UseBiasedLocking", 6, 18}
  };

  private JavaOptions() {}

  /** The words among the options with which this Java does not start. */
  public static List<String> rejected(String options, int java) {
    List<String> rejected = new ArrayList<>();
    for (StringTokenizer words = new StringTokenizer(options); words.hasMoreTokens(); ) {
      String word = words.nextToken();
      String name =
          word.startsWith("-XX:+") || word.startsWith("-XX:-") ? "-XX:" + word.substring(5) : word;
      for (Object[] option : KNOWN) {
        if (name.startsWith((String) option[0])
            && (java < (Integer) option[1] || java > (Integer) option[2])) {
          rejected.add(word);
        }
      }
    }
    return rejected;
  }

  /** Whether any release would refuse one of them. */
  static boolean dependOnRelease(String options) {
    return !rejected(options, 8).isEmpty() || !rejected(options, NEWEST).isEmpty();
  }

  /** The options without these words, and without the separate argument of one that has it. */
  static String without(String options, List<String> words) {
    String left = options;
    for (String word : words) {
      left =
          left.replaceAll(
              "(^|\\s+)"
                  + Pattern.quote(word)
                  + (word.startsWith("--add-") && !word.contains("=") ? "\\s+\\S+" : "")
                  + "(?=\\s|$)",
              "");
    }
    return left.trim();
  }
}
