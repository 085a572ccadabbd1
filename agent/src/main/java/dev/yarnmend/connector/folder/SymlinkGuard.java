package dev.yarnmend.connector.folder;

import dev.yarnmend.config.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Keeps a less privileged user from pointing our writes, by a link or an include, at a file that is
 * not theirs.
 */
final class SymlinkGuard {
  private static final int MAX_LINKS = 40;

  private SymlinkGuard() {}

  static void refuseIfRedirected(Path file, List<Path> includers) throws IOException {
    Path destination = Files.exists(file) ? file : file.getParent();
    int owner = uid(Objects.requireNonNull(destination));
    for (Path includer : includers) {
      require(includer, uid(includer), file, owner);
      checkLinks(includer, file, owner, 0);
    }
    checkLinks(file, file, owner, 0);
  }

  private static void checkLinks(Path path, Path file, int owner, int depth) throws IOException {
    for (Path step = path; step != null && depth < MAX_LINKS; step = step.getParent()) {
      if (Files.isSymbolicLink(step)) {
        require(step, uid(step, LinkOption.NOFOLLOW_LINKS), file, owner);
        checkLinks(step.resolveSibling(Files.readSymbolicLink(step)), file, owner, depth + 1);
      }
    }
  }

  private static void require(Path pointer, int pointerOwner, Path file, int fileOwner)
      throws IOException {
    if (pointerOwner != 0 && pointerOwner != fileOwner) {
      throw Refusal.unsafe(
          "will not write "
              + file
              + ": it is reached through "
              + pointer
              + ", which belongs to "
              + Files.getOwner(pointer, LinkOption.NOFOLLOW_LINKS).getName()
              + ", who does not own the file");
    }
  }

  private static int uid(Path path, LinkOption... options) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:uid", options);
  }
}
