package dev.yarnmend.target.folder;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.target.ForwardingTarget;
import java.nio.file.Path;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.folder.FolderTarget}.
 *
 * @deprecated use that
 */
@Deprecated
public final class FolderTarget
    extends ForwardingTarget<dev.yarnmend.connector.folder.FolderTarget> {
  private FolderTarget(Path path, Hints hints) {
    super(dev.yarnmend.connector.folder.FolderTarget.of(path, hints));
  }

  public static FolderTarget of(Path path, Hints hints) {
    return new FolderTarget(path, hints);
  }

  public boolean isProcessFolder() {
    return target.isProcessFolder();
  }
}
