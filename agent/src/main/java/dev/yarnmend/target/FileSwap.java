package dev.yarnmend.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.Program;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Trace;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Replaces files so that each is wholly old or wholly new. All are written beside their places
 * before the first is renamed, so that a full disk or a missing right changes nothing.
 */
public final class FileSwap implements AutoCloseable {
  /** Held while files are renamed. Whoever ends the process abruptly takes it first. */
  public static final ReentrantLock RENAMING = new ReentrantLock();

  private static final String SUFFIX = ".yarnmend-new";

  /** For each file, its replacement; empty to delete it. */
  private final Map<Path, Optional<Path>> prepared = new LinkedHashMap<>();

  /** Writes one of our own files, readable by its owner alone. */
  public static void writePrivate(Path file, String content) {
    try (FileSwap swap = new FileSwap()) {
      Path temporary = swap.temporaryFor(file);
      Files.createFile(
          temporary,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      fill(temporary, content.getBytes(UTF_8));
      swap.commit();
    } catch (IOException e) {
      throw Refusal.of("write " + file, e);
    }
  }

  /** Refuses now if {@link #writePrivate} would fail later. */
  public static void requireWritable(Path file) {
    try (FileSwap swap = new FileSwap()) {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new Refusal("cannot write " + file + ": it is not a regular file");
      }
      Files.createFile(swap.temporaryFor(file));
    } catch (IOException e) {
      throw Refusal.of("write " + file, e);
    }
  }

  /**
   * Gets new content ready, or with null a deletion.
   *
   * @param model the file whose owner, group, mode, ACL and extended attributes it gets
   */
  public void prepare(Path file, byte @Nullable [] content, Path model) {
    try {
      PosixFileAttributes wanted = attributes(model);
      boolean exists = file.equals(model);
      if (exists
          && (!wanted.permissions().contains(PosixFilePermission.OWNER_WRITE)
              || !Files.isWritable(file))) {
        throw Refusal.denied(
            String.format(
                "cannot write %s: it is read-only (%s, owner %s)",
                file,
                PosixFilePermissions.toString(wanted.permissions()),
                wanted.owner().getName()));
      }
      if (content == null) {
        prepared.put(file, Optional.empty());
        return;
      }
      Path temporary = temporaryFor(file);
      copyWithAccess(model, temporary);
      PosixFileAttributes got = attributes(temporary);
      if (exists
          && !(got.owner().equals(wanted.owner())
              && got.group().equals(wanted.group())
              && got.permissions().equals(wanted.permissions()))) {
        throw Refusal.denied(
            String.format(
                "cannot write %s: its owner %s:%s could not be kept; run as that user or as root",
                file, wanted.owner().getName(), wanted.group().getName()));
      }
      fill(temporary, content);
    } catch (IOException e) {
      throw Refusal.of("write " + file, e);
    }
  }

  /**
   * Java can copy an ACL, but cannot shed the one that a new file inherits from its folder; cp does
   * both. It creates the copy exclusively and sets attributes through the open descriptor, so no
   * link can redirect that.
   */
  private static void copyWithAccess(Path model, Path copy) throws IOException {
    Program cp =
        Program.run(
            Arrays.asList(
                "/bin/cp",
                "-a",
                "-T",
                "--remove-destination",
                "--",
                model.toString(),
                copy.toString()),
            Collections.emptyMap(),
            Duration.ofMinutes(1));
    if (cp.status != 0) {
      throw new IOException(cp.output.trim());
    }
  }

  private Path temporaryFor(Path file) throws IOException {
    Path temporary = file.resolveSibling("." + file.getFileName() + SUFFIX);
    Files.deleteIfExists(temporary);
    prepared.put(file, Optional.of(temporary));
    return temporary;
  }

  private static PosixFileAttributes attributes(Path file) throws IOException {
    return Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
  }

  private static void fill(Path file, byte[] content) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING,
            LinkOption.NOFOLLOW_LINKS)) {
      Channels.newOutputStream(channel).write(content);
      channel.force(true);
    }
  }

  public void commit() throws IOException {
    Set<Path> folders = new HashSet<>();
    RENAMING.lock();
    try {
      for (Map.Entry<Path, Optional<Path>> file : prepared.entrySet()) {
        if (file.getValue().isPresent()) {
          Files.move(file.getValue().get(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.delete(file.getKey());
        }
        Trace.log("wrote:", file.getKey());
        folders.add(file.getKey().toAbsolutePath().getParent());
      }
    } finally {
      RENAMING.unlock();
    }
    for (Path folder : folders) {
      try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
        channel.force(true);
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Optional<Path> temporary : prepared.values()) {
      if (temporary.isPresent()) {
        Files.deleteIfExists(temporary.get());
      }
    }
  }

  /** Removes what a killed run left in a folder. The caller holds the folder's lock. */
  public static void sweep(Path folder) throws IOException {
    String[] names = folder.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(".")
          && name.endsWith(SUFFIX)
          && Files.isRegularFile(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(folder.resolve(name));
      }
    }
  }
}
