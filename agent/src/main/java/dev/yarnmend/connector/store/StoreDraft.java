package dev.yarnmend.connector.store;

import dev.yarnmend.config.Change;
import dev.yarnmend.config.XmlDocument;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Rewrite;
import dev.yarnmend.target.Untouched;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Changes to the scheduler store, with those that go to the target beneath it. */
final class StoreDraft implements Draft {
  private final StoreSnapshot before;
  private final @Nullable Draft below;
  private final List<Change> changes;
  private @Nullable StoreSnapshot after;

  StoreDraft(StoreSnapshot before, @Nullable Draft below, List<Change> changes) {
    this.before = before;
    this.below = below;
    this.changes = changes;
  }

  @Override
  public StoreSnapshot after() {
    if (after == null) {
      SortedMap<String, String> stored = changes.isEmpty() ? before.stored : changed();
      after = before.with(below == null ? before.base : below.after(), stored);
    }
    return after;
  }

  private SortedMap<String, String> changed() {
    SortedMap<String, String> values = new TreeMap<>(before.content());
    changes.forEach(change -> values.compute(change.property(), (key, old) -> change.to()));
    return values;
  }

  @Override
  public List<Change> changes() {
    List<Change> all = new ArrayList<>(changes);
    if (below != null) {
      all.addAll(below.changes());
    }
    return all;
  }

  @Override
  public List<Rewrite> rewrites() {
    List<Rewrite> rewrites = new ArrayList<>();
    if (!changes.isEmpty()) {
      Path name = Paths.get(StoreSnapshot.PLACE);
      rewrites.add(
          Rewrite.of(
              StoreSnapshot.PLACE,
              XmlDocument.of(name, before.content()),
              XmlDocument.of(name, changed()),
              changes));
    }
    if (below != null) {
      rewrites.addAll(below.rewrites());
    }
    return rewrites;
  }

  @Override
  public List<String> warnings() {
    List<String> warnings =
        new ArrayList<>(below == null ? Collections.emptyList() : below.warnings());
    if (!changes.isEmpty() && before.state.storeName().equals("memory")) {
      warnings.add("the memory store forgets this change when the ResourceManager restarts");
    }
    return warnings;
  }

  @Override
  public boolean isRemote() {
    return !changes.isEmpty() || (below != null && below.isRemote());
  }

  @Override
  public List<Change> interim() {
    return changes.isEmpty() ? Collections.emptyList() : new StoreSteps(before, after()).interim();
  }

  /** The store comes last, since it makes its changes live at once. */
  @Override
  public void write(String note) {
    StoreSteps steps = changes.isEmpty() ? null : new StoreSteps(before, after());
    if (steps != null) {
      Untouched.unless(steps::requireFeasible);
    }
    if (below != null && !below.changes().isEmpty()) {
      below.write(note);
    }
    if (steps != null) {
      steps.write(below == null || below.changes().isEmpty());
    }
  }
}
