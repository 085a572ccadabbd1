package dev.yarnmend.queues;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The scheduler's whole configuration in a file of its own, to outlive its store or cluster. */
public final class QueueExport {
  private static final String FORMAT = "yarnmend-queues";
  private static final int VERSION = 1;

  /** The file's fields. Values are bound as objects, so that a number is not silently made text. */
  @SuppressWarnings("UnusedVariable") // The release is written for whoever reads the file.
  private static final class Stored {
    @Nullable String hadoop;
    @Nullable String distribution;
    Map<String, Object> properties = new LinkedHashMap<>();
  }

  private final SortedMap<String, String> properties = new TreeMap<>();
  private final List<String> withheld = new ArrayList<>();

  private QueueExport() {}

  /** The values as written, so that {@code ${...}} stays a reference. Secrets are left out. */
  public static QueueExport of(QueueTree tree) {
    View view = tree.view();
    QueueExport export = new QueueExport();
    for (String key : keys(view)) {
      if (isSecret(view, key)) {
        export.withheld.add(key);
      } else {
        export.properties.put(key, Objects.requireNonNull(view.raw(key)));
      }
    }
    export.requireQueues("the target");
    return export;
  }

  public static QueueExport read(Path file) {
    QueueExport export = new QueueExport();
    Stored stored =
        Json.bind(Json.readStored(file, FORMAT, VERSION), Stored.class, file.toString());
    for (Map.Entry<String, Object> property : stored.properties.entrySet()) {
      String key = property.getKey();
      if (!isTheSchedulers(key) || !key.trim().equals(key)) {
        throw new Refusal(
            file + " has '" + key + "', which is no property of the Capacity Scheduler");
      }
      if (!(property.getValue() instanceof String) || property.getValue().equals("")) {
        throw new Refusal(file + " has no text as the value of " + key);
      }
      export.properties.put(key, (String) property.getValue());
    }
    export.requireQueues(file.toString());
    return export;
  }

  private void requireQueues(String source) {
    if (properties.keySet().stream().noneMatch(key -> key.startsWith(QueueTree.key("root", "")))) {
      throw new Refusal(source + " has no queues");
    }
  }

  private static boolean isTheSchedulers(String key) {
    return key.startsWith(QueueTree.PREFIX) || key.startsWith(PlacementRules.ENGINES);
  }

  private static List<String> keys(View view) {
    return view.keys("yarn.scheduler.").stream()
        .filter(key -> isTheSchedulers(key) && view.isSet(key))
        .collect(Collectors.toList());
  }

  private static boolean isSecret(View view, String key) {
    Entry entry = Objects.requireNonNull(view.entry(key));
    return entry.hidden() || Secrets.holdsSecret(key, entry.raw());
  }

  /** The keys whose values are secret or hidden. */
  public List<String> withheld() {
    return Collections.unmodifiableList(withheld);
  }

  public String toJson(Facts facts) {
    Stored stored = new Stored();
    stored.hadoop = facts.hadoopAssumed() ? null : facts.hadoop().toString();
    stored.distribution = facts.distribution().toString();
    stored.properties.putAll(properties);
    return Json.write(Json.stored(FORMAT, VERSION).setAll(Json.tree(stored)));
  }

  /** The edits that leave the ResourceManager with these queues and no others. */
  public Proposal propose(View view) {
    Proposal proposal = new Proposal(view);
    for (String key : keys(view)) {
      Entry entry = Objects.requireNonNull(view.entry(key));
      // What yarn-site.xml says of the scheduler as a whole belongs to this cluster.
      boolean replaced =
          entry.file() == ConfigFile.CAPACITY_SCHEDULER
              || key.startsWith(QueueTree.key("root", ""));
      if (replaced && !properties.containsKey(key) && !isSecret(view, key)) {
        proposal.set(key, null);
      }
    }
    properties.forEach(proposal::set);
    return proposal;
  }
}
