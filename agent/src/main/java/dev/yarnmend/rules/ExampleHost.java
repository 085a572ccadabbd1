package dev.yarnmend.rules;

import dev.yarnmend.cluster.Host;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The machine of an {@link Example}. */
final class ExampleHost implements Host {
  final Set<String> paths = new TreeSet<>();
  final Map<String, String> variables = new LinkedHashMap<>();

  @Override
  public Kind kind(String path) {
    if (paths.stream().anyMatch(known -> known.startsWith(asFolder(path)))) {
      return Kind.FOLDER;
    }
    return paths.contains(path) ? Kind.FILE : Kind.ABSENT;
  }

  @Override
  public List<String> list(String folder) {
    String prefix = asFolder(folder);
    return paths.stream()
        .filter(path -> path.startsWith(prefix) && path.length() > prefix.length())
        .map(path -> path.substring(prefix.length()).split("/")[0])
        .distinct()
        .collect(Collectors.toList());
  }

  private static String asFolder(String path) {
    return (path + "/").replaceAll("/+", "/");
  }

  @Override
  public Optional<Map<String, String>> environment() {
    return Optional.of(variables);
  }
}
