package dev.yarnmend.queues;

import dev.yarnmend.cluster.Resources;
import dev.yarnmend.config.Version;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code capacity} or {@code maximum-capacity} as the scheduler reads it. Hadoop passes the
 * same text through several parsers, each with its own idea of it, and so does this.
 */
public final class Capacity {
  private static final float MAX_WEIGHT = 10_000;

  /** Where a capacity stands, which decides what it may be. */
  enum Slot {
    MINIMUM,
    LABEL_MINIMUM,
    MAXIMUM,
    LABEL_MAXIMUM;

    boolean isMaximum() {
      return this == MAXIMUM || this == LABEL_MAXIMUM;
    }
  }

  /** What a capacity says about one resource. */
  static final class Part {
    static final Part NONE = new Part(Mode.ABSOLUTE, 0);

    final Mode mode;
    final double value;

    Part(Mode mode, double value) {
      this.mode = mode;
      this.value = value;
    }
  }

  private final @Nullable String text;
  float percent;

  /** Negative where there is none. */
  float weight = -1;

  Resources absolute = Resources.NONE;
  boolean bracketed;

  /** Memory, then cores, as read with legacy mode off; empty where that reads nothing. */
  List<Part> vector = Collections.emptyList();

  /** Why the scheduler refuses the text; the other fields then follow the repair, if any. */
  @Nullable String error;

  /** Whether a later release would take it. */
  boolean tooNew;

  /** The one thing that refused text can have meant; empty text stands for no value. */
  @Nullable String repair;

  private Capacity(@Nullable String text) {
    this.text = text;
  }

  static Capacity parse(@Nullable String text, Slot slot, boolean root, Version version) {
    Capacity capacity = strict(text, slot, root, version);
    if (capacity.error == null || text == null) {
      return capacity;
    }
    String meant = text.replaceAll("\\s", "").replaceFirst("%$", "").replaceFirst("W$", "w");
    if (slot.isMaximum() && (meant.equalsIgnoreCase("null") || meant.equals("-1"))) {
      meant = "";
    }
    Capacity repaired = strict(meant.isEmpty() ? null : meant, slot, root, version);
    boolean joinsDigits = text.trim().matches("(?s).*\\d\\s+\\d.*");
    if (repaired.error != null || joinsDigits || (meant.isEmpty() && !slot.isMaximum())) {
      boolean newer = meant.startsWith("[") || (meant.endsWith("w") && !slot.isMaximum());
      capacity.tooNew =
          newer && !joinsDigits && strict(meant, slot, root, Version.parse("3.4")).error == null;
      return capacity;
    }
    repaired.error = capacity.error;
    repaired.repair = meant;
    return repaired;
  }

  private static Capacity strict(@Nullable String text, Slot slot, boolean root, Version version) {
    Capacity capacity = new Capacity(text);
    // Root gets all there is, whatever it says; before 3.3 only on the default partition.
    boolean fixed = root && slot != Slot.MAXIMUM && (slot == Slot.MINIMUM || version.atLeast(3, 3));
    capacity.percent = fixed || slot.isMaximum() ? 100 : 0;
    try {
      if (text != null) {
        capacity.read(text, slot, fixed, version);
      }
      if (text != null && !root && version.atLeast(3, 4)) {
        capacity.readVector(text, slot, version);
      }
    } catch (IllegalArgumentException e) {
      capacity.error =
          text != null && text.trim().startsWith("[")
              ? "is not a list of whole amounts such as [memory=4096,vcores=4]"
              : "is not a number";
    }
    return capacity;
  }

  private void read(String value, Slot slot, boolean fixed, Version version) {
    boolean modern = version.atLeast(3, 4);
    boolean onLabel = slot == Slot.LABEL_MINIMUM || slot == Slot.LABEL_MAXIMUM;
    bracketed = version.atLeast(3, 1, onLabel ? 2 : 0) && Brackets.isAbsolute(value);
    if (bracketed) {
      absolute = Brackets.absolute(value, version);
    } else if (modern && slot != Slot.MAXIMUM && value.endsWith("w")) {
      weight = slot.isMaximum() ? -1 : Float.parseFloat(value.substring(0, value.indexOf('w')));
      if ((weight < -1e-6 && Math.abs(weight + 1) > 1e-6) || weight > MAX_WEIGHT) {
        error = "is not a weight from 0 to 10000";
      }
    } else if (!fixed && !(modern && Brackets.isVector(value))) {
      percent = Float.parseFloat(value);
      if (slot == Slot.MAXIMUM) {
        percent = percent == -1 ? 100 : percent;
      } else if (percent < 0 || percent > 100) {
        error = "is not a percentage from 0 to 100";
      }
    }
  }

  private void readVector(String value, Slot slot, Version version) {
    if (Brackets.isVector(value)) {
      vector = Brackets.vector(value, version);
    } else {
      String number = value.replace(" ", "");
      number = number.substring(0, (number + "\n").indexOf('\n'));
      boolean isWeight = number.endsWith("w");
      number = isWeight ? number.substring(0, number.length() - 1) : number;
      if (!number.isEmpty() && number.chars().allMatch(c -> c == '.' || (c >= '0' && c <= '9'))) {
        Part part = new Part(isWeight ? Mode.WEIGHT : Mode.PERCENTAGE, Float.parseFloat(number));
        vector = Arrays.asList(part, part);
      }
    }
    if (!slot.isMaximum()
        && vectorMode() == Mode.WEIGHT
        && vector.get(0).value == vector.get(1).value) {
      weight = (float) vector.get(0).value;
    }
  }

  private @Nullable Mode vectorMode() {
    if (vector.isEmpty()) {
      return null;
    }
    return vector.get(0).mode == vector.get(1).mode ? vector.get(0).mode : Mode.MIXED;
  }

  /** As configured; null where it is unset. */
  public @Nullable String text() {
    return text;
  }

  public Mode mode() {
    Mode ofVector = vectorMode();
    if (ofVector != null) {
      return ofVector;
    }
    return bracketed ? Mode.ABSOLUTE : weight >= 0 ? Mode.WEIGHT : Mode.PERCENTAGE;
  }

  /** The percentage; for any other mode 0 as a minimum and 100 as a maximum. */
  public float percent() {
    return percent;
  }

  public Resources absolute() {
    return absolute;
  }

  /** Whether it asks for more than nothing. */
  public boolean isPositive() {
    return percent > 0 || weight > 0 || !absolute.isNone() || isVectorOnly();
  }

  /** Whether only a scheduler with legacy mode off makes anything of it. */
  public boolean isVectorOnly() {
    return !vector.isEmpty()
        && vector.get(0).value > 0
        && String.valueOf(text).contains("[")
        && absolute.isNone()
        && (bracketed || weight < 0);
  }

  /** The percentage or the weight, whichever it has. */
  float relative() {
    return Math.max(percent, weight);
  }

  /** Whether nothing can be said about it. */
  boolean isBroken() {
    return error != null && repair == null;
  }

  /** The part of its parent, as Hadoop's single precision has it. */
  float fraction() {
    return percent / 100;
  }
}
