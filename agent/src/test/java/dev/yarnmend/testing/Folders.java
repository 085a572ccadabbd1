package dev.yarnmend.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.rules.Example;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Configuration folders on disk. */
public final class Folders {
  private Folders() {}

  public static Path write(Path folder, Example example) {
    example.files().forEach((name, text) -> write(folder.resolve(name), text));
    return folder;
  }

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes each property into its usual file. */
  public static Path write(Path folder, Map<String, String> properties) {
    Example example = new Example();
    properties.forEach(example::with);
    return write(folder, example);
  }

  public static String read(Path file) {
    return new String(FileSource.require(file), UTF_8);
  }

  public static void replace(Path file, String old, String text) {
    if (!read(file).contains(old)) {
      throw new IllegalArgumentException(file + " does not contain " + old);
    }
    write(file, read(file).replace(old, text));
  }

  public static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every file's bytes by name, one character each, for comparing a folder with itself. */
  public static Map<String, String> content(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .collect(
              Collectors.toMap(
                  file -> folder.relativize(file).toString(),
                  file -> new String(FileSource.require(file), StandardCharsets.ISO_8859_1),
                  (a, b) -> a,
                  TreeMap::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
