package dev.yarnmend.connector.cloudera;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Limits;
import dev.yarnmend.config.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The files of a client configuration zip, read into memory and never unpacked. */
final class ClientZip {
  private static final int MAX_ENTRIES = 10_000;

  private final Path file;
  private final Map<Path, byte[]> files = new LinkedHashMap<>();

  /** The files are named as if the zip were a folder. */
  ClientZip(Path file) {
    this.file = file.toAbsolutePath().normalize();
    // Names that are not marked as UTF-8 may be in any encoding; this one accepts them all.
    try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
      if (zip.size() > MAX_ENTRIES) {
        throw new IOException("it has more than " + MAX_ENTRIES + " entries");
      }
      int left = Limits.FILE_BYTES;
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().matches("(?s).*\\.(xml|sh|cfg)")) {
          left -= add(zip, entry, left);
        }
      }
    } catch (ZipException | IllegalArgumentException e) {
      throw new Refusal(
          Refusal.Kind.INVALID_INPUT,
          file + " is not a zip that can be read: " + e.getMessage(),
          e);
    } catch (IOException e) {
      throw Refusal.unreadable(file, e);
    }
  }

  private int add(ZipFile zip, ZipEntry entry, int limit) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = Limits.read(in, limit);
      Path name =
          file.resolve(entry.getName().replace('\\', '/').replaceFirst("^/+", "")).normalize();
      if (name.startsWith(file)) {
        files.put(name, bytes);
      }
      return bytes.length;
    } catch (ZipException | EOFException e) {
      throw new ZipException(e.getMessage());
    } catch (IOException e) {
      throw new IOException(
          "its configuration files unpack to more than the limit of "
              + (Limits.FILE_BYTES >> 20)
              + " MiB",
          e);
    }
  }

  /** The folder of the least deep yarn-site.xml, where other services' zips keep it too. */
  Path folder() {
    return files.keySet().stream()
        .filter(path -> path.endsWith(ConfigFile.YARN_SITE.fileName()))
        .min(Comparator.comparingInt(Path::getNameCount))
        .map(Path::getParent)
        .orElseThrow(
            () ->
                new Refusal(
                    file
                        + " has no yarn-site.xml; download the client configuration of the YARN"
                        + " service"));
  }

  FileSource source() {
    return FileSource.of(files);
  }
}
