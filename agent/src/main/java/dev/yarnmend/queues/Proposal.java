package dev.yarnmend.queues;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a queue command would change, and what the operator should know about it. */
public final class Proposal {
  private final View view;
  private final Map<String, Edit> edits = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  public Proposal(View resourceManager) {
    this.view = resourceManager;
  }

  /** Null removes the key. A later value for a key replaces an earlier one. */
  public void set(String key, @Nullable String value) {
    if (Objects.equals(view.isSet(key) ? view.raw(key) : null, value)) {
      edits.remove(key);
    } else if (value != null && SchedulerStore.wasRead(view) && key.startsWith(QueueTree.PREFIX)) {
      edits.put(key, view.edit(ConfigFile.CAPACITY_SCHEDULER, key, value));
    } else {
      edits.put(key, value == null ? view.remove(key) : view.set(key, value));
    }
  }

  public void note(String note) {
    notes.add(note);
  }

  public List<Edit> edits() {
    return new ArrayList<>(edits.values());
  }

  public List<String> notes() {
    return new ArrayList<>(notes);
  }
}
