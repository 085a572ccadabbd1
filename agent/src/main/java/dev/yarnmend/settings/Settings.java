package dev.yarnmend.settings;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The operator's settings, checked as they are given. Immutable. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(new EnumMap<>(Setting.class));

  private final Map<Setting, List<String>> given;

  private Settings(Map<Setting, List<String>> given) {
    this.given = given;
  }

  /**
   * A manager's parameters. Keys that name no setting are passed over, and a blank value means the
   * default.
   */
  public static Settings fromParameters(Map<String, String> parameters) {
    Settings settings = DEFAULTS;
    for (Setting setting : Setting.values()) {
      String value = parameters.getOrDefault(setting.parameterName(), "");
      for (String line : value.split("\\R")) {
        settings = line.trim().isEmpty() ? settings : settings.with(setting, line);
      }
    }
    return settings;
  }

  /** Adds to a repeatable setting, or replaces any other. */
  public Settings with(Setting setting, String value) {
    List<String> items =
        new ArrayList<>(
            setting.isRepeatable()
                ? given.getOrDefault(setting, Collections.emptyList())
                : Collections.emptyList());
    if (setting.form() == Setting.Form.LIST && Secrets.holdsSecret("", value)) {
      // Checked before the list is cut, since its pieces would no longer look like a secret.
      throw new Refusal("the setting " + setting + " takes nothing with a secret in it");
    }
    for (String item : itemsOf(setting, value)) {
      SettingChecks.check(setting, item);
      items.add(item);
    }
    Map<Setting, List<String>> all = new EnumMap<>(Setting.class);
    all.putAll(given);
    all.put(setting, Collections.unmodifiableList(items));
    return new Settings(all);
  }

  /** These settings, with those given in the other on top. */
  public Settings overriddenBy(Settings other) {
    Settings all = this;
    for (Map.Entry<Setting, List<String>> setting : other.given.entrySet()) {
      all =
          all.with(
              setting.getKey(), setting.getKey().isRepeatable() ? "" : setting.getValue().get(0));
      for (String item : setting.getValue()) {
        all = all.with(setting.getKey(), item);
      }
    }
    return all;
  }

  /** These settings, with one back at its default. */
  public Settings without(Setting setting) {
    Map<Setting, List<String>> rest = new EnumMap<>(Setting.class);
    rest.putAll(given);
    rest.remove(setting);
    return new Settings(rest);
  }

  private static List<String> itemsOf(Setting setting, String value) {
    if (setting.form() == Setting.Form.LIST
        || (setting == Setting.IGNORE && !value.contains("="))) {
      return Lists.trimmed(value.replace('\n', ','));
    }
    if (setting.form() == Setting.Form.LINES) {
      // A value's trailing space may be all there is of it: an ACL that admits nobody.
      return value.trim().isEmpty()
          ? Collections.emptyList()
          : Collections.singletonList(value.replaceFirst("^\\s+", ""));
    }
    return Collections.singletonList(value.trim());
  }

  public boolean isGiven(Setting setting) {
    return given.containsKey(setting);
  }

  public List<String> list(Setting setting) {
    List<String> items = given.get(setting);
    return items != null ? items : itemsOf(setting, setting.defaultValue());
  }

  public String get(Setting setting) {
    return String.join(setting.form() == Setting.Form.LINES ? "\n" : ",", list(setting));
  }

  public boolean is(Setting setting, String word) {
    return get(setting).equals(word);
  }

  public int number(Setting setting) {
    return Integer.parseInt(get(setting));
  }

  public List<Assignment> assignments() {
    return list(Setting.SET).stream().map(Assignment::parse).collect(Collectors.toList());
  }

  public List<Ignore> ignores() {
    return list(Setting.IGNORE).stream().map(Ignore::parse).collect(Collectors.toList());
  }

  /** The journal's folder. */
  public Path stateDir(boolean underManager) {
    if (!get(Setting.STATE_DIR).isEmpty()) {
      return Paths.get(get(Setting.STATE_DIR)).toAbsolutePath();
    }
    if (underManager) {
      return Paths.get("/var/lib/yarnmend");
    }
    String state = System.getenv("XDG_STATE_HOME");
    String home = System.getenv("HOME");
    return state != null && state.startsWith("/")
        ? Paths.get(state, "yarnmend")
        : Paths.get(
            home == null || home.isEmpty() ? System.getProperty("user.home") : home,
            ".local",
            "state",
            "yarnmend");
  }
}
