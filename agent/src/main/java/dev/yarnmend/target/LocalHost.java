package dev.yarnmend.target;

import dev.yarnmend.cluster.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This machine. */
public final class LocalHost implements Host {
  private final @Nullable Map<String, String> environment;

  /** The environment is null where it is not the daemons'. */
  public LocalHost(@Nullable Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Kind kind(String path) {
    try {
      Path file = Paths.get(path);
      if (!Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
        return Kind.FILE;
      }
      return Files.isReadable(file) ? Kind.FOLDER : Kind.UNKNOWN;
    } catch (AccessDeniedException | InvalidPathException e) {
      return Kind.UNKNOWN;
    } catch (IOException e) {
      return Kind.ABSENT;
    }
  }

  @Override
  public List<String> list(String folder) {
    String[] names = new File(folder).list();
    List<String> sorted = names == null ? new ArrayList<>() : Arrays.asList(names);
    Collections.sort(sorted);
    return sorted;
  }

  @Override
  public Optional<Map<String, String>> environment() {
    return Optional.ofNullable(environment);
  }
}
