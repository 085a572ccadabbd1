package dev.yarnmend.settings;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.SourceText;
import java.nio.file.Path;

/**
 * The {@code --settings} format: lines of {@code name = value}, and comment lines that start with
 * #.
 */
public final class SettingsFile {
  public static final int VERSION = 1;

  private SettingsFile() {}

  public static Settings read(Path file) {
    return parse(SourceText.decode(file, FileSource.require(file)).text(), file.toString());
  }

  /** Parses the text; {@code name} is where errors say that it came from. */
  public static Settings parse(String text, String name) {
    Settings settings = Settings.DEFAULTS;
    int number = 0;
    for (String line : text.split("\r\n|\r|\n")) {
      number++;
      if (line.trim().isEmpty() || line.trim().startsWith("#")) {
        continue;
      }
      try {
        settings = apply(settings, line);
      } catch (Refusal e) {
        throw new Refusal(name + ":" + number + ": " + e.reason(), e);
      }
    }
    return settings;
  }

  private static Settings apply(Settings settings, String line) {
    String[] parts = line.split("=", 2);
    if (parts.length < 2) {
      throw new Refusal("a line takes the form 'name = value'");
    }
    String name = parts[0].trim();
    if (name.equals("version")) {
      if (!parts[1].trim().equals(String.valueOf(VERSION))) {
        throw new Refusal(
            "this yarnmend reads settings of version " + VERSION + ", not " + parts[1].trim());
      }
      return settings;
    }
    String value = parts[1].trim();
    boolean quoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
    // Editors add and strip trailing blanks, so they count only in quotes or as a whole value.
    boolean blankValue =
        value.endsWith("=") && value.indexOf('=') == value.length() - 1 && parts[1].endsWith(" ");
    if (value.isEmpty() && !Setting.parse(name).isRepeatable()) {
      return settings;
    }
    return settings.with(
        Setting.parse(name),
        quoted ? value.substring(1, value.length() - 1) : blankValue ? value + " " : value);
  }
}
