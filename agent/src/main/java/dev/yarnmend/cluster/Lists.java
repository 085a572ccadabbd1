package dev.yarnmend.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Comma-separated lists. */
public final class Lists {
  private Lists() {}

  /** The items without surrounding white space, leaving out empty ones. */
  public static List<String> trimmed(String list) {
    List<String> items = new ArrayList<>();
    for (String item : list.split(",")) {
      if (!item.trim().isEmpty()) {
        items.add(item.trim());
      }
    }
    return items;
  }

  /** Adds items to a list as written, keeping any white space at its end last. */
  public static String append(String list, Collection<String> items) {
    int end = list.length();
    while (end > 0 && Character.isWhitespace(list.charAt(end - 1))) {
      end--;
    }
    String separator = end == 0 || list.charAt(end - 1) == ',' ? "" : ",";
    return list.substring(0, end) + separator + String.join(",", items) + list.substring(end);
  }

  /** For prose: {@code a, b and c}. */
  public static String prose(Collection<?> items) {
    StringBuilder text = new StringBuilder();
    int left = items.size();
    for (Object item : items) {
      left--;
      text.append(item).append(left > 1 ? ", " : left == 1 ? " and " : "");
    }
    return text.toString();
  }

  /** For prose: {@code 1 error}, {@code 2 fixes}. */
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : noun.endsWith("x") ? "es" : "s");
  }
}
