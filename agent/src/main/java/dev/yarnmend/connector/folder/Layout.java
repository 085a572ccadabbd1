package dev.yarnmend.connector.folder;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Formats;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.FileSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which files serve which roles. */
final class Layout {
  /** A Cloudera Manager process folder; a one-off command's has a suffix after the role. */
  private static final Pattern PROCESS_FOLDER =
      Pattern.compile(".*-(RESOURCEMANAGER|NODEMANAGER|JOBHISTORY)");

  final Path folder;
  final Formats formats;

  /** The one file that the operator named, if that is all there is. */
  final @Nullable Path loneFile;

  /** Roles with a sub-folder of their own, named after them. */
  final Map<Role, Path> roleFolders = new EnumMap<>(Role.class);

  Layout(Path folder, @Nullable Path loneFile, FileSource files, Formats formats) {
    this.formats = formats;
    this.folder = folder;
    this.loneFile = loneFile;
    for (Role role : Role.values()) {
      Path own = folder.resolve(role.toString());
      if (loneFile == null && hasConfiguration(own, files)) {
        roleFolders.put(role, own);
      }
    }
  }

  static boolean hasConfiguration(Path folder, FileSource files) {
    for (ConfigFile file : ConfigFile.xmlFiles()) {
      try {
        if (files.read(folder.resolve(file.fileName())) != null) {
          return true;
        }
      } catch (IOException unreadable) {
        return Files.isDirectory(folder);
      }
    }
    return false;
  }

  /** The role that Cloudera Manager made this folder for. */
  static @Nullable Role processRole(Path folder) {
    Matcher name = PROCESS_FOLDER.matcher(String.valueOf(folder.getFileName()));
    if (!name.matches()) {
      return null;
    }
    return name.group(1).equals("JOBHISTORY") ? Role.HISTORYSERVER : Role.valueOf(name.group(1));
  }

  Path folderOf(Role role) {
    return roleFolders.getOrDefault(role, folder);
  }

  @Nullable String groupOf(Role role) {
    return roleFolders.containsKey(role) ? role.toString() : null;
  }

  /** How reports name a file: from the folder, where it lies within it. */
  String nameOf(Path file) {
    Path normal = file.normalize();
    return normal.startsWith(folder) ? folder.relativize(normal).toString() : normal.toString();
  }
}
