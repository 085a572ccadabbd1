package dev.yarnmend.target.ambari;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.ForwardingTarget;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.ambari.CommandFile}.
 *
 * @deprecated use that
 */
@Deprecated
public final class CommandFile extends ForwardingTarget<dev.yarnmend.connector.ambari.CommandFile> {
  public CommandFile(Path file, Hints hints) {
    super(new dev.yarnmend.connector.ambari.CommandFile(file, hints));
  }

  public Optional<Settings> settings() {
    return target.settings();
  }

  public boolean isInUpgrade() {
    return target.isInUpgrade();
  }
}
