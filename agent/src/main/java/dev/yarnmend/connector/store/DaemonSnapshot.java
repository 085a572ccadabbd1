package dev.yarnmend.connector.store;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Change;
import dev.yarnmend.config.HadoopDefaults;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Draft;
import dev.yarnmend.target.Objection;
import dev.yarnmend.target.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The configuration that a ResourceManager serves, where nothing else is at hand. It is read-only.
 */
final class DaemonSnapshot implements Snapshot {
  private static final String READ_ONLY =
      "a ResourceManager changes only the queues in a mutable store; name its folder or manager as"
          + " well";

  private final Cluster cluster;

  DaemonSnapshot(ResourceManagerState state, Hints hints) {
    Facts facts = state.facts(hints).toBuilder().fragment(true).build();
    View.Builder view = View.builder(Role.RESOURCEMANAGER, facts.hadoop());
    state.configuration.stream()
        .collect(Collectors.groupingBy(Entry::file))
        .forEach(
            (file, entries) ->
                view.layer(file, Layer.of(entries, HadoopDefaults.of(facts.hadoop()))));
    view.layer(
        ConfigFile.CAPACITY_SCHEDULER,
        Layer.unreadable(
            state.obstacle != null
                ? state.obstacle
                : "the ResourceManager does not serve its capacity-scheduler.xml; name its folder"
                    + " or manager as well"));
    cluster = Cluster.builder(facts).views(Collections.singletonList(view.build())).build();
  }

  @Override
  public Cluster cluster() {
    return cluster;
  }

  @Override
  public Draft edit(List<Edit> edits) {
    throw new Refusal(READ_ONLY);
  }

  @Override
  public Draft revert(List<Change> changes) {
    throw new Refusal(READ_ONLY);
  }

  @Override
  public Optional<Objection> objection(Edit edit) {
    return Optional.of(Objection.manual(READ_ONLY));
  }
}
