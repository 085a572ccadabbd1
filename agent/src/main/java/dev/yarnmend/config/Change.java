package dev.yarnmend.config;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One value that a target wrote, with what it takes to restore it. This is what the journal holds.
 *
 * <p>Without a property it is the frame around changes: a file that was created, or a root element
 * that was opened up.
 */
@AutoValue
public abstract class Change {
  /** The file, configuration type or parameter, in the target's own terms. */
  public abstract String place();

  public abstract @Nullable String property();

  /** Null means unset. */
  public abstract @Nullable String from();

  public abstract @Nullable String to();

  /** For XML: the text that was cut out. */
  public abstract String removed();

  /** For XML: the text that was put in. */
  public abstract String inserted();

  /** For XML: where a removed element began in the old text; -1 for other changes. */
  public abstract int offset();

  /** A change to a plain value. */
  public static Change of(
      String place, @Nullable String property, @Nullable String from, @Nullable String to) {
    return of(place, property, from, to, "", "", -1);
  }

  public static Change of(
      String place,
      @Nullable String property,
      @Nullable String from,
      @Nullable String to,
      String removed,
      String inserted,
      int offset) {
    return new AutoValue_Change(place, property, from, to, removed, inserted, offset);
  }

  /**
   * Whether undoing this still has work to do, given the value now in place. Throws where someone
   * has since set a third value.
   */
  public final boolean needsUndo(@Nullable String current) {
    if (Objects.equals(current, to())) {
      return true;
    }
    if (Objects.equals(current, from())) {
      return false;
    }
    throw Refusal.conflict(
        property()
            + " in "
            + place()
            + " was changed after the fix, and undoing would discard that edit; nothing was"
            + " undone");
  }

  /** The change of value that takes this one back. */
  public final Change reversed() {
    return of(place(), property(), to(), from());
  }

  /** The changes of each place, in the order of the list. */
  public static Map<String, List<Change>> byPlace(List<Change> changes) {
    return changes.stream()
        .collect(Collectors.groupingBy(Change::place, LinkedHashMap::new, toList()));
  }

  /** How many of the changes are to a value, and not to the frame around values. */
  public static int countValues(List<Change> changes) {
    return (int) changes.stream().filter(change -> change.property() != null).count();
  }
}
