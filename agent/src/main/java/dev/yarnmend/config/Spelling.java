package dev.yarnmend.config;

import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** "Did you mean" for names that people type. */
public final class Spelling {
  private Spelling() {}

  /** The candidate within {@code maxDistance} edits that is nearest to the word. */
  @SuppressWarnings("deprecation") // Its successor is in commons-text, which we do not ship.
  public static Optional<String> nearest(
      String word, Iterable<String> candidates, int maxDistance) {
    String best = null;
    int bestDistance = maxDistance + 1;
    for (String candidate : candidates) {
      int distance = StringUtils.getLevenshteinDistance(word, candidate, bestDistance);
      if (distance >= 0 && distance < bestDistance) {
        best = candidate;
        bestDistance = distance;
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
}
