package dev.yarnmend.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An operating-system lock on a file that exists only while it is held. Any user may take it, and
 * it ends with its process, so a killed run blocks nobody.
 */
public final class LockFile implements Target.Lock {
  private static final int ATTEMPTS = 5;

  /**
   * Closing any descriptor of a file drops the process's lock on it, so a second holder must not
   * open it.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private LockFile(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Takes the lock or refuses; {@code what} names the thing that it guards. */
  public static LockFile acquire(Path file, String what) {
    if (HELD.add(file)) {
      LockFile lock = null;
      try {
        for (int attempt = 0; attempt < ATTEMPTS && lock == null; attempt++) {
          lock = tryOnce(file);
        }
      } catch (IOException e) {
        throw Refusal.of("write to " + file.getParent(), e);
      } finally {
        if (lock == null) {
          HELD.remove(file);
        }
      }
      if (lock != null) {
        return lock;
      }
    }
    throw new LockHeld(what);
  }

  /**
   * The lock for a target that has no folder. Its place is the same for every user of this machine.
   */
  public static LockFile forServer(String targetId) {
    return acquire(
        Paths.get(
            "/tmp", ".yarnmend-" + UUID.nameUUIDFromBytes(targetId.getBytes(UTF_8)) + ".lock"),
        targetId);
  }

  private static @Nullable LockFile tryOnce(Path file) throws IOException {
    create(file);
    Object before = identity(file);
    FileChannel channel;
    try {
      channel =
          FileChannel.open(
              file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException justReleased) {
      return null;
    }
    // The holder deletes the file before it lets go, so the name may lead to another by now.
    if (before != null && channel.tryLock() != null && before.equals(identity(file))) {
      return new LockFile(file, channel);
    }
    channel.close();
    return null;
  }

  private static void create(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException leftOrHeld) {
      return;
    }
    try (DirectoryStream<Path> folder = Files.newDirectoryStream(file.getParent())) {
      if (folder instanceof SecureDirectoryStream) {
        ((SecureDirectoryStream<Path>) folder)
            .getFileAttributeView(
                file.getFileName(), PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
            .setPermissions(PosixFilePermissions.fromString("rw-rw-rw-"));
      }
    } catch (NoSuchFileException takenAndReleased) {
      return;
    }
  }

  private static @Nullable Object identity(Path file) throws IOException {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
          .fileKey();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public void close() {
    try (FileChannel held = channel) {
      // In /tmp, the file of another user's killed run cannot be deleted. It does no harm there.
      file.toFile().delete();
    } catch (IOException e) {
      throw Refusal.of("release the lock " + file, e);
    } finally {
      HELD.remove(file);
    }
  }
}
