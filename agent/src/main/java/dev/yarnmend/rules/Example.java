package dev.yarnmend.rules;

import static dev.yarnmend.cluster.ConfigFile.YARN_SITE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.XmlDocument;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A small configuration folder in memory, with its options and host: for a rule's page and its
 * tests.
 */
public final class Example {
  public static final Path FOLDER = Paths.get("/conf");

  private final Map<String, Map<String, String>> properties = new LinkedHashMap<>();
  private final Map<String, String> texts = new LinkedHashMap<>();
  private final List<String> options = new ArrayList<>();
  private final Hints.Builder hints = Hints.builder();
  private final ExampleHost host = new ExampleHost();
  private Settings settings = Settings.DEFAULTS;

  /** Starts with one property in its usual file. */
  public static Example of(String key, String value) {
    return new Example().with(key, value);
  }

  /** Adds a property to its usual file. */
  public Example with(String key, String value) {
    return in(ConfigFile.homeOf(key).fileName(), key, value);
  }

  /** Adds a property to a file, such as {@code nodemanager/yarn-site.xml}. */
  public Example in(String file, String key, String value) {
    properties.computeIfAbsent(file, unused -> new LinkedHashMap<>()).put(key, value);
    return this;
  }

  /** Adds a whole file. */
  public Example file(String file, String text) {
    texts.put(file, text);
    return this;
  }

  /** Adds a fact or a setting, by its flag without the dashes. */
  public Example option(String name, String value) {
    if (!hints.option(name, value)) {
      settings = settings.with(Setting.parse(name), value);
    }
    options.add("--" + name + " " + (value.matches("[\\w.,:=/-]+") ? value : "'" + value + "'"));
    return this;
  }

  /** Switches {@code --on-host} on, for a host with these files; a final slash makes a folder. */
  public Example hostHas(String... paths) {
    host.paths.addAll(Arrays.asList(paths));
    hints.host(host);
    return this;
  }

  /** Switches {@code --on-host} on, with this variable in the environment. */
  public Example hostExports(String name, String value) {
    host.variables.put(name, value);
    return hostHas();
  }

  public Settings settings() {
    return settings;
  }

  public Hints hints() {
    return hints.build();
  }

  /** Each file's text, by its name within the folder. */
  public Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    properties.forEach(
        (name, values) -> files.put(name, XmlDocument.of(Paths.get(name), values).source().text()));
    files.putAll(texts);
    if (files.isEmpty()) {
      files.put(YARN_SITE.fileName(), "<configuration/>\n");
    }
    return files;
  }

  public FileSource source() {
    Map<Path, byte[]> files = new HashMap<>();
    files().forEach((name, text) -> files.put(FOLDER.resolve(name), text.getBytes(UTF_8)));
    return FileSource.of(files);
  }

  /** The example in short, for the page. */
  public String describe() {
    StringBuilder text = new StringBuilder();
    properties.forEach(
        (name, values) -> {
          text.append("# ").append(name).append('\n');
          values.forEach((key, value) -> text.append(key).append(" = ").append(value).append('\n'));
        });
    texts.forEach(
        (name, content) ->
            text.append("# ").append(name).append('\n').append(content.trim()).append('\n'));
    if (hints().host() != null) {
      text.append("# on the host\n");
      host.paths.forEach(path -> text.append(path).append('\n'));
      host.variables.forEach(
          (name, value) ->
              text.append("export ").append(name).append('=').append(value).append('\n'));
    }
    text.append("\n$ yarnmend check .");
    options.forEach(option -> text.append(' ').append(option));
    return text.append(hints().host() == null ? "" : " --on-host").append('\n').toString();
  }
}
