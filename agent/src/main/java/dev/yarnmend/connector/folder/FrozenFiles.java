package dev.yarnmend.connector.folder;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads each file once, so that a snapshot stays as it was and a later change can be noticed. */
final class FrozenFiles implements FileSource {
  private final FileSource source;
  private final Map<Path, Optional<byte[]>> seen;

  FrozenFiles(FileSource source) {
    this(source, new HashMap<>());
  }

  private FrozenFiles(FileSource source, Map<Path, Optional<byte[]>> seen) {
    this.source = source;
    this.seen = seen;
  }

  @Override
  public byte @Nullable [] read(Path path) throws IOException {
    Path real = real(path);
    Optional<byte[]> bytes = seen.get(real);
    if (bytes == null) {
      bytes = Optional.ofNullable(source.read(path));
      seen.put(real, bytes);
    }
    return bytes.orElse(null);
  }

  @Override
  public Path real(Path path) {
    return source.real(path);
  }

  /** These files, with one replaced, or with null deleted. */
  FrozenFiles with(Path path, byte @Nullable [] bytes) {
    Map<Path, Optional<byte[]>> changed = new HashMap<>(seen);
    changed.put(real(path), Optional.ofNullable(bytes));
    return new FrozenFiles(source, changed);
  }

  boolean isOnDisk() {
    return source.equals(FileSource.DISK);
  }

  /** Refuses if a file that was read, or found absent, is not so any more. */
  void requireUnchanged() throws IOException {
    for (Map.Entry<Path, Optional<byte[]>> file : seen.entrySet()) {
      if (!Arrays.equals(file.getValue().orElse(null), source.read(file.getKey()))) {
        throw Refusal.conflict(file.getKey() + " changed while yarnmend was working; run it again");
      }
    }
  }
}
