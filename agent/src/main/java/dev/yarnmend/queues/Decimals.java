package dev.yarnmend.queues;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers as capacities are written. */
public final class Decimals {
  private static final long WHOLE = 100_000;

  private Decimals() {}

  /** With at most this many decimals, and no trailing zero. */
  public static String of(double value, int decimals) {
    return Double.isNaN(value) || Double.isInfinite(value)
        ? String.valueOf(value)
        : BigDecimal.valueOf(value)
            .setScale(decimals, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString();
  }

  /**
   * Percentages in these proportions that total exactly 100, or zeros if there is nothing to share.
   */
  static List<String> percentages(double[] parts) {
    double total = Arrays.stream(parts).sum();
    List<String> texts = new ArrayList<>();
    double reached = 0;
    long given = 0;
    // Rounding the running total keeps every error below a thousandth and the sum exact.
    for (double part : parts) {
      reached += part;
      long upTo = total > 0 ? Math.round(reached / total * WHOLE) : 0;
      texts.add(of((upTo - given) * 100.0 / WHOLE, 3));
      given = upTo;
    }
    return texts;
  }
}
