package dev.yarnmend.connector.folder;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Formats;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Connector;
import dev.yarnmend.target.FileSwap;
import dev.yarnmend.target.LockFile;
import dev.yarnmend.target.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A configuration folder, or one XML file, on this machine. */
@Internal
public final class FolderTarget implements Connector {
  private final Path given;
  private final Path folder;
  private final @Nullable Path loneFile;
  private final Hints hints;
  private final Formats formats;

  private FolderTarget(
      Path given, Path folder, @Nullable Path loneFile, Hints hints, Formats formats) {
    this.formats = formats;
    this.given = given.toAbsolutePath();
    this.folder = folder;
    this.loneFile = loneFile;
    this.hints = hints;
  }

  public static FolderTarget of(Path path, Hints hints) {
    return of(path, hints, Formats.BUILT_IN);
  }

  public static FolderTarget of(Path path, Hints hints, Formats formats) {
    try {
      Path real = path.toRealPath();
      if (Files.isDirectory(real)) {
        return new FolderTarget(path, real, null, hints, formats);
      }
      Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent()).toRealPath();
      return new FolderTarget(path, folder, folder.resolve(path.getFileName()), hints, formats);
    } catch (IOException e) {
      throw Refusal.unreadable(path, e);
    }
  }

  /** Whether Cloudera Manager made this folder for one start of one daemon. */
  public boolean isProcessFolder() {
    return Layout.processRole(folder) != null;
  }

  @Override
  public String id() {
    return (loneFile == null ? folder : loneFile).toString();
  }

  @Override
  public Snapshot read() {
    if (!Files.isExecutable(folder)) {
      throw Refusal.denied("cannot read " + folder + ": permission denied");
    }
    return FolderSnapshot.read(folder, loneFile, FileSource.DISK, hints, formats);
  }

  @Override
  public Lock lock() {
    try {
      SymlinkGuard.refuseIfRedirected(given, Collections.emptyList());
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(folder);
      if (!mode.contains(PosixFilePermission.OWNER_WRITE)) {
        throw Refusal.denied(
            "cannot write to "
                + folder
                + ": it is read-only ("
                + PosixFilePermissions.toString(mode)
                + ")");
      }
    } catch (IOException e) {
      throw Refusal.of("write to " + folder, e);
    }
    Lock lock = LockFile.acquire(folder.resolve(".yarnmend.lock"), folder.toString());
    try {
      FileSwap.sweep(folder);
      for (Role role : Role.values()) {
        if (Files.isDirectory(folder.resolve(role.toString()), LinkOption.NOFOLLOW_LINKS)) {
          FileSwap.sweep(folder.resolve(role.toString()));
        }
      }
      return lock;
    } catch (IOException e) {
      lock.close();
      throw Refusal.of("write to " + folder, e);
    }
  }

  @Override
  public Set<String> aliases() {
    return FolderAliases.of(loneFile == null ? given : Objects.requireNonNull(given.getParent()));
  }
}
