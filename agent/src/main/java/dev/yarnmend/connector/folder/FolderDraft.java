package dev.yarnmend.connector.folder;

import static dev.yarnmend.cluster.ConfigFile.YARN_SITE;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.SourceText;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.FileSwap;
import dev.yarnmend.target.Rewrite;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Untouched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New content for some of a folder's files. */
final class FolderDraft implements Draft {
  private final FolderSnapshot base;
  private final List<Rewrite> rewrites;
  private @Nullable Snapshot after;

  FolderDraft(FolderSnapshot base, List<Rewrite> rewrites) {
    this.base = base;
    this.rewrites = rewrites;
  }

  @Override
  public Snapshot after() {
    if (after == null) {
      FrozenFiles files = base.files;
      for (Rewrite rewrite : rewrites) {
        files = files.with(rewrite.path(), bytesOf(rewrite.textAfter()));
      }
      after = rewrites.isEmpty() ? base : base.with(files);
    }
    return after;
  }

  @Override
  public List<Rewrite> rewrites() {
    return rewrites;
  }

  @Override
  public List<String> warnings() {
    Facts.Manager manager = base.cluster().facts().manager();
    if (rewrites.isEmpty() || manager == Facts.Manager.NONE) {
      return Collections.emptyList();
    }
    return Collections.singletonList(
        (manager == Facts.Manager.AMBARI ? "Ambari" : "Cloudera Manager")
            + " renders this folder and will overwrite these edits; make them last with Apply"
            + " Fixes, or with fix --"
            + Named.of(manager)
            + " URL");
  }

  @Override
  public void write(String note) {
    if (!base.files.isOnDisk()) {
      throw new Refusal(base.layout.folder + " can only be read");
    }
    try (FileSwap swap = new FileSwap()) {
      Untouched.unless(() -> prepare(swap));
      swap.commit();
    } catch (IOException e) {
      throw Refusal.of("write to " + base.layout.folder, e);
    }
  }

  private void prepare(FileSwap swap) {
    try {
      for (Rewrite rewrite : rewrites) {
        Path path = rewrite.path();
        if (!Arrays.equals(bytesOf(rewrite.textBefore()), base.files.read(path))) {
          throw Refusal.unsafe(
              path + " has bytes that its encoding would not write back the same; edit it by hand");
        }
        SymlinkGuard.refuseIfRedirected(path, base.includersOf(path));
        swap.prepare(base.files.real(path), bytesOf(rewrite.textAfter()), modelFor(path));
      }
      base.files.requireUnchanged();
    } catch (IOException e) {
      throw Refusal.of("write to " + base.layout.folder, e);
    }
  }

  /**
   * The file whose owner and mode the new content gets: its own, or for a new file a neighbour's.
   */
  private Path modelFor(Path path) {
    List<Path> candidates =
        new ArrayList<>(Arrays.asList(path, path.resolveSibling(YARN_SITE.fileName())));
    ConfigFile.xmlFiles().forEach(file -> candidates.add(path.resolveSibling(file.fileName())));
    return base.files.real(
        candidates.stream().filter(Files::isRegularFile).findFirst().orElse(path));
  }

  private static byte @Nullable [] bytesOf(@Nullable SourceText document) {
    return document == null ? null : document.bytes();
  }
}
