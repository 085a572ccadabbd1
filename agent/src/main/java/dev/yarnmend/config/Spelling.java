package dev.yarnmend.config;

import java.util.Optional;

/** "Did you mean" for names that people type. */
public final class Spelling {
  private Spelling() {}

  /** The candidate within {@code maxDistance} edits that is nearest to the word. */
  public static Optional<String> nearest(
      String word, Iterable<String> candidates, int maxDistance) {
    String best = null;
    int bestDistance = maxDistance + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) < bestDistance) {
        int distance = distance(word, candidate);
        if (distance < bestDistance) {
          best = candidate;
          bestDistance = distance;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** The end of an error message: {@code "; did you mean 'x'?"}, or nothing. */
  public static String hint(String word, Iterable<String> candidates) {
    return nearest(word, candidates, Math.max(2, word.length() / 3))
        .map(name -> "; did you mean '" + name + "'?")
        .orElse("");
  }

  private static int distance(String left, String right) {
    int[] row = new int[right.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= left.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[right.length()];
  }
}
