package dev.yarnmend.config;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import dev.yarnmend.Internal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Something that the operator should know, and that is no finding. */
@Internal
@AutoValue
public abstract class Notice {
  /** A warning may call for action; a note does not. */
  public enum Level {
    WARNING,
    NOTE
  }

  private static final String NOTE_PREFIX = "note: ";

  public abstract Level level();

  public abstract String text();

  public static Notice warning(String text) {
    return new AutoValue_Notice(Level.WARNING, text);
  }

  public static Notice note(String text) {
    return new AutoValue_Notice(Level.NOTE, text);
  }

  public static List<Notice> warnings(Collection<String> texts) {
    return texts.stream().map(Notice::warning).collect(Collectors.toCollection(ArrayList::new));
  }

  /** The form of the JSON reports and of release 0.1's classes, where only a note has a prefix. */
  public static List<String> released(List<Notice> notices) {
    return notices.stream()
        .map(notice -> notice.level() == Level.NOTE ? notice.toString() : notice.text())
        .collect(toList());
  }

  /** The reverse of {@link #released}, for what a program hands to release 0.1's methods. */
  public static List<Notice> fromReleased(List<String> lines) {
    return lines.stream()
        .map(
            line ->
                line.startsWith(NOTE_PREFIX)
                    ? note(line.substring(NOTE_PREFIX.length()))
                    : warning(line))
        .collect(toList());
  }

  @Override
  public final String toString() {
    return (level() == Level.NOTE ? NOTE_PREFIX : "warning: ") + text();
  }
}
