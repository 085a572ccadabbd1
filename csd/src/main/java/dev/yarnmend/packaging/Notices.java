package dev.yarnmend.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Writes the third-party notices: our list of the libraries, then the licence and notice files that
 * their jars carry. A library that is not on the list fails the build.
 */
public final class Notices {
  private Notices() {}

  /** Takes the list, the folder of jars and the file to write. */
  public static void main(String[] arguments) throws IOException {
    String list = Files.readString(Path.of(arguments[0]));
    Map<String, String> carriers = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(Path.of(arguments[1]))) {
      for (Path jar : files.sorted().toList()) {
        String library = jar.getFileName().toString().replaceFirst("-\\d.*", "");
        if (!List.of(list.split("[\\s,]+")).contains(library)) {
          throw new IOException("add " + library + ", under its licence, to " + arguments[0]);
        }
        collect(jar, carriers);
      }
    }
    StringBuilder notices = new StringBuilder(list);
    String rule = "=".repeat(80) + "\n";
    carriers.forEach(
        (text, names) -> notices.append("\n" + rule + names + rule + "\n" + text + "\n"));
    Path file = Path.of(arguments[2]);
    Files.createDirectories(file.getParent());
    Files.writeString(file, notices);
  }

  /** Many jars carry the same text, which is then given once. */
  private static void collect(Path jar, Map<String, String> carriers) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.isDirectory()
            && entry.getName().matches("(?i)META-INF/[^/]*(LICENSE|NOTICE).*")) {
          String text = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
          carriers.merge(
              text.replace("\r", "").strip(),
              jar.getFileName() + ": " + entry.getName() + "\n",
              String::concat);
        }
      }
    }
  }
}
