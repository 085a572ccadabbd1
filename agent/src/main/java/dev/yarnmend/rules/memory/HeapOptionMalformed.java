package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import java.util.StringTokenizer;

final class HeapOptionMalformed extends Rule {
  HeapOptionMalformed() {
    super("heap-option-malformed", Scope.clientOrDaemonCopy());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    for (Container container : Container.values()) {
      String key = container.optionsKey(view);
      StringTokenizer words = new StringTokenizer(view.isSet(key) ? view.get(key, "") : "");
      boolean first = true;
      while (words.hasMoreTokens()) {
        String word = words.nextToken();
        if (isMalformed(word, first)) {
          context
              .error(
                  key,
                  "'"
                      + word
                      + "' is no heap size that Java accepts, so the container's JVM does not"
                      + " start")
              .subject(word)
              .manualFix("Write a whole number with one letter for its unit, as in -Xmx1638m");
        }
        first = false;
      }
      checkInitial(context, container, key);
    }
  }

  private static void checkInitial(Context context, Container container, String key) {
    String initial = container.lastOption(context.view(), "-Xms");
    String largest = container.heapOption(context.view());
    if (initial == null || largest == null) {
      return;
    }
    Long from = Container.bytes(initial);
    Long to = Container.bytes(largest);
    if (from != null && to != null && to >= Container.SMALLEST_HEAP && from > to) {
      context
          .error(key, initial + " is above " + largest + ", so the container's JVM does not start")
          .subject(initial)
          .manualFix("Lower -Xms or raise -Xmx");
    }
  }

  private static boolean isMalformed(String word, boolean first) {
    if (word.contains("$") || word.contains("{") || word.contains("\"") || word.contains("'")) {
      return false;
    }
    if (word.startsWith("-Xmx")) {
      Long bytes = Container.bytes(word);
      return bytes == null || bytes < Container.SMALLEST_HEAP;
    }
    // Java takes a word without a hyphen for the main class.
    return word.startsWith("-xmx")
        || word.startsWith("Xmx")
        || word.startsWith("\u2013Xmx")
        || (first && Character.isDigit(word.charAt(0)));
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A MapReduce container's `-Xmx` lacks its unit or its hyphen, or has a fraction or a"
                + " unit such as `mb`, or is below its `-Xms`.")
        .why(
            "A number without a unit is bytes. The JVM exits before the task logs anything, and the"
                + " job reports only exit code 1.")
        .symptom(
            "Invalid maximum heap size",
            "Too small maximum heap",
            "Too small initial heap",
            "Initial heap size set to a larger value than the maximum heap size",
            "Could not find or load main class Xmx")
        .fix("Manual: the size is the operator's.")
        .source("The forms are tried on real JVMs.")
        .shownBy(Example.of("mapreduce.map.java.opts", "-Xmx2048"));
  }
}
