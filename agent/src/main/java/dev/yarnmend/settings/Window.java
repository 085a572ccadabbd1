package dev.yarnmend.settings;

import dev.yarnmend.config.Refusal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A weekly maintenance window in a time zone. One that passes midnight belongs to the day it opens
 * on.
 */
public final class Window {
  private static final Pattern FORM =
      Pattern.compile("(?:([A-Za-z,-]+)\\s+)?(\\d\\d:\\d\\d)-(\\d\\d:\\d\\d)\\s+(\\S+)");

  private final Set<DayOfWeek> days;
  private final LocalTime opens;
  private final LocalTime closes;
  private final ZoneId zone;

  private Window(Set<DayOfWeek> days, LocalTime opens, LocalTime closes, ZoneId zone) {
    this.days = days;
    this.opens = opens;
    this.closes = closes;
    this.zone = zone;
  }

  /**
   * Parses {@code always} or {@code [DAYS] HH:MM-HH:MM ZONE}, with days as in {@code Mon-Wed,Sat}.
   */
  public static Window parse(String text) {
    Matcher form = FORM.matcher(text.equals("always") ? "00:00-00:00 UTC" : text);
    try {
      if (form.matches()) {
        return new Window(
            form.group(1) == null ? EnumSet.allOf(DayOfWeek.class) : days(form.group(1)),
            LocalTime.parse(form.group(2)),
            LocalTime.parse(form.group(3).replace("24:00", "00:00")),
            ZoneId.of(form.group(4)));
      }
    } catch (DateTimeException e) {
      throw new Refusal("the setting restart-window is wrong in '" + text + "': " + e.getMessage());
    }
    throw new Refusal(
        "the setting restart-window takes always, or days, hours and a time zone as in 'Sat,Sun"
            + " 22:00-04:00 Europe/Berlin', not '"
            + text
            + "'");
  }

  private static Set<DayOfWeek> days(String list) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : list.split(",", -1)) {
      String[] ends = range.split("-", 2);
      DayOfWeek last = day(ends[ends.length - 1]);
      for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days;
  }

  private static DayOfWeek day(String name) {
    for (DayOfWeek day : DayOfWeek.values()) {
      if (name.length() >= 3 && day.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return day;
      }
    }
    throw new DateTimeException("'" + name + "' is not a day");
  }

  public boolean isOpen(Instant now) {
    ZonedDateTime local = now.atZone(zone);
    boolean afterOpening =
        days.contains(local.getDayOfWeek()) && !local.toLocalTime().isBefore(opens);
    boolean beforeClosing = local.toLocalTime().isBefore(closes);
    return opens.isBefore(closes)
        ? afterOpening && beforeClosing
        : afterOpening || (beforeClosing && days.contains(local.getDayOfWeek().minus(1)));
  }
}
