package dev.yarnmend.plugin;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.FileFormat;
import dev.yarnmend.cluster.Origin;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file format for the tests: lines of {@code KEY=VALUE}, which it can also edit. */
final class KeyValueFormat implements FileFormat {
  @Override
  public List<Entry> parse(ConfigFile file, String text) {
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).matches("\\w+ *=.*"))
        .mapToObj(
            i -> {
              String[] pair = lines.get(i).split(" *= *", 2);
              return Entry.of(
                  file,
                  pair[0],
                  pair[1],
                  false,
                  Origin.of(Origin.Kind.FILE, file.fileName(), i + 1));
            })
        .toList();
  }

  @Override
  public boolean isEditable() {
    return true;
  }

  @Override
  public String splice(String text, String key, String value) {
    String line = value == null ? "" : key + "=" + value + "\n";
    Matcher old = Pattern.compile("(?m)^" + Pattern.quote(key) + " *=.*\n").matcher(text);
    return old.find() ? old.replaceFirst(Matcher.quoteReplacement(line)) : text + line;
  }
}
