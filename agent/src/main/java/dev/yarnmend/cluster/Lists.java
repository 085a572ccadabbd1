package dev.yarnmend.cluster;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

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

  /**
   * Where a part stands in a value: as a whole item if it is one, else as a whole word. It is -1
   * where the text occurs only inside a longer name.
   */
  public static int find(String value, String part) {
    int word = -1;
    for (int at = value.indexOf(part);
        at >= 0 && !part.isEmpty();
        at = value.indexOf(part, at + 1)) {
      int end = at + part.length();
      if (endsItem(value, at - 1) && endsItem(value, end)) {
        return at;
      }
      word = word < 0 && !isInsideName(value, at) && !isInsideName(value, end) ? at : word;
    }
    return word;
  }

  private static boolean endsItem(String value, int at) {
    return at < 0 || at >= value.length() || ",:;<> \t\n".indexOf(value.charAt(at)) >= 0;
  }

  private static boolean isInsideName(String value, int at) {
    return at > 0
        && at < value.length()
        && ShellScript.isNameCharacter(value.charAt(at - 1))
        && ShellScript.isNameCharacter(value.charAt(at));
  }

  /** Renames an item of a list as written, and no longer item that contains its text. */
  public static String rename(String list, String item, String name) {
    String[] items = list.split(",", -1);
    for (int i = 0; i < items.length; i++) {
      items[i] = items[i].trim().equals(item) ? items[i].replace(item, name) : items[i];
    }
    return String.join(",", items);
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

  /** For prose: {@code a, b, c and 7 more hosts}. */
  public static String hosts(List<String> hosts) {
    List<String> named = new ArrayList<>(hosts.subList(0, Math.min(3, hosts.size())));
    if (hosts.size() > named.size()) {
      named.add(count(hosts.size() - named.size(), "more host"));
    }
    return prose(named);
  }

  /** The items that pass, in a new list. */
  public static <T> List<T> filter(Collection<T> items, Predicate<? super T> test) {
    List<T> passed = new ArrayList<>(items);
    passed.removeIf(test.negate());
    return passed;
  }

  public static <T, R> List<R> map(Collection<T> items, Function<? super T, R> mapping) {
    return items.stream().map(mapping).collect(toList());
  }

  public static boolean startsWithAny(String text, String... prefixes) {
    for (String prefix : prefixes) {
      if (text.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
