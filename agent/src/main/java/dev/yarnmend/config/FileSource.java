package dev.yarnmend.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where configuration files and their includes come from: the disk, or memory. */
public interface FileSource {
  /** For text that lives in no folder, such as a safety valve: every include is missing. */
  FileSource NONE = of(Collections.emptyMap());

  FileSource DISK =
      new FileSource() {
        @Override
        public byte @Nullable [] read(Path path) throws IOException {
          BasicFileAttributes attributes;
          try {
            attributes = Files.readAttributes(path, BasicFileAttributes.class);
          } catch (NoSuchFileException e) {
            return null;
          }
          if (!attributes.isRegularFile()) {
            throw new IOException("it is not a regular file");
          }
          if (attributes.size() > Limits.FILE_BYTES) {
            throw Limits.tooLarge(Limits.FILE_BYTES);
          }
          Trace.log("read:", path);
          return Files.readAllBytes(path);
        }

        @Override
        public Path real(Path path) {
          try {
            return path.toRealPath();
          } catch (IOException absent) {
            return path;
          }
        }
      };

  /** The file's content, or null if there is no such file. */
  byte @Nullable [] read(Path path) throws IOException;

  /** One name for a file that links give several. */
  default Path real(Path path) {
    return path.normalize();
  }

  static FileSource of(Map<Path, byte[]> files) {
    return new FileSource() {
      @Override
      public byte @Nullable [] read(Path path) {
        return files.get(path.normalize());
      }
    };
  }

  /** The content of a file that the operator named, which may be a pipe. */
  static byte[] require(Path path) {
    Trace.log("read:", path);
    try (InputStream in = Files.newInputStream(path)) {
      return Limits.read(in, Limits.FILE_BYTES);
    } catch (IOException e) {
      throw Refusal.unreadable(path, e);
    }
  }
}
