package dev.yarnmend.target;

import dev.yarnmend.config.Notice;
import dev.yarnmend.config.Refusal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** An export: it can be checked, and a fix can be previewed, but nothing is written. */
public final class ReadOnlyTarget implements Connector {
  private final Path file;
  private final String kind;
  private final Snapshot snapshot;
  private final List<String> notices;

  /** The kind is for messages: {@code an Ambari blueprint}. */
  public ReadOnlyTarget(Path file, String kind, Snapshot snapshot) {
    this(file, kind, snapshot, Collections.emptyList());
  }

  public ReadOnlyTarget(Path file, String kind, Snapshot snapshot, List<String> notices) {
    this.notices = notices;
    this.file = file;
    this.kind = kind;
    this.snapshot = snapshot;
  }

  @Override
  public List<Notice> remarks() {
    return Notice.warnings(notices);
  }

  @Override
  public String id() {
    return file.toAbsolutePath().normalize().toString();
  }

  @Override
  public Snapshot read() {
    return snapshot;
  }

  @Override
  public Lock lock() {
    throw new Refusal(file + " is " + kind + ", which is read-only; fix --dry-run shows the edits");
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }
}
