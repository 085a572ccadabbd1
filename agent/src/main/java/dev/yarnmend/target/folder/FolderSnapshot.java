package dev.yarnmend.target.folder;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Objection;
import dev.yarnmend.target.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.folder.FolderSnapshot}.
 *
 * @deprecated use that
 */
@Deprecated
public final class FolderSnapshot implements Snapshot {
  private final Snapshot snapshot;

  private FolderSnapshot(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public static FolderSnapshot read(Path folder, FileSource source, Hints hints) {
    return new FolderSnapshot(
        dev.yarnmend.connector.folder.FolderSnapshot.read(folder, source, hints));
  }

  @Override
  public Cluster cluster() {
    return snapshot.cluster();
  }

  @Override
  public Draft edit(List<Edit> edits) {
    return snapshot.edit(edits);
  }

  @Override
  public Draft revert(List<Change> changes) {
    return snapshot.revert(changes);
  }

  @Override
  public Optional<Objection> objection(Edit edit) {
    return snapshot.objection(edit);
  }
}
