package dev.yarnmend.connector.folder;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Program;
import dev.yarnmend.config.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Identifies a folder in three ways. Its path survives a switched symlink, its inode a renaming,
 * and its files' sizes and times a copy that preserves them.
 */
final class FolderAliases {
  private FolderAliases() {}

  /**
   * Covers the folder, its roles' sub-folders, and the folders that their yarn-site.xml links to.
   */
  static Set<String> of(Path given) {
    Set<Path> folders = new LinkedHashSet<>();
    addWithLinked(given, folders);
    for (Role role : Role.values()) {
      addWithLinked(given.resolve(role.toString()), folders);
    }
    Set<String> aliases = new TreeSet<>();
    for (Path folder : folders) {
      try {
        aliases.add(
            "inode "
                + Files.readAttributes(folder, BasicFileAttributes.class).fileKey()
                + " "
                + birth(folder));
        aliases.add("path " + folder.normalize().toUri());
        aliases.add("files" + stamp(folder));
      } catch (IOException e) {
        throw Refusal.of("read " + folder, e);
      }
    }
    aliases.remove("files");
    return aliases;
  }

  private static void addWithLinked(Path folder, Set<Path> folders) {
    for (ConfigFile name : ConfigFile.xmlFiles()) {
      Path file = folder.resolve(name.fileName());
      if (Files.isRegularFile(file)) {
        folders.add(folder);
        // Unrelated folders often share a linked core-site.xml.
        if (name == ConfigFile.YARN_SITE) {
          folders.add(Objects.requireNonNull(FileSource.DISK.real(file).getParent()));
        }
      }
    }
  }

  /**
   * A deleted folder's inode is soon given to another. Java cannot read the time that tells them
   * apart.
   */
  private static String birth(Path folder) throws IOException {
    Program stat =
        Program.run(
            Arrays.asList("/usr/bin/env", "stat", "-L", "-c", "%w", folder.toString()),
            Collections.singletonMap("TZ", "UTC"),
            Duration.ofMinutes(1));
    return stat.status == 0 ? stat.output.trim() : "";
  }

  private static String stamp(Path folder) throws IOException {
    StringBuilder stamp = new StringBuilder();
    for (ConfigFile name : ConfigFile.xmlFiles()) {
      Path file = folder.resolve(name.fileName());
      if (Files.isRegularFile(file)) {
        stamp
            .append(" ")
            .append(name)
            .append(":")
            .append(Files.size(file))
            .append(":")
            .append(Files.getLastModifiedTime(file).toMillis());
      }
    }
    return stamp.toString();
  }
}
