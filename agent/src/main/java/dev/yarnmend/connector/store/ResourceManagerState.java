package dev.yarnmend.connector.store;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Evidence;
import dev.yarnmend.cluster.FactFinder;
import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Live;
import dev.yarnmend.cluster.Origin;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Version;
import dev.yarnmend.connector.yarn.ServedProperty;
import dev.yarnmend.connector.yarn.YarnClient;
import dev.yarnmend.target.yarn.ResourceManagers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the active ResourceManager reported: its configuration, queues and scheduler store. */
final class ResourceManagerState {
  private static final Pattern VENDOR_BUILD =
      Pattern.compile("\\d+\\.\\d+\\.\\d+\\.([237]\\.\\d+\\.\\d+)\\.\\d+-\\d+");

  final SchedulerConf api;
  final Evidence.Sample<Live> live;

  /** The daemon's own configuration, without Hadoop's defaults. */
  final List<Entry> configuration = new ArrayList<>();

  final String url;
  private final String version;
  private String storeName = "file";

  /** The store's content; null where the file is in force or the store could not be read. */
  final @Nullable SortedMap<String, String> stored;

  /** Why the store could not be read. */
  final @Nullable String obstacle;

  /** {@code alone} is true where the operator gave only its URL, without a folder or a manager. */
  ResourceManagerState(ResourceManagers managers, boolean alone) {
    api = new SchedulerConf(managers);
    url = managers.active();
    YarnClient yarn = new YarnClient(managers);
    version = yarn.version();
    live = new Evidence.Sample<>(yarn.live(), url, Instant.now());
    Optional<List<ServedProperty>> conf = yarn.conf();
    boolean closed = !conf.isPresent();
    conf.ifPresent(page -> page.forEach(this::take));
    SortedMap<String, String> content = null;
    String problem = null;
    // Where /conf is closed to us the kind of store is unknown, so we try to read it anyway.
    if (hasLastingStore() || closed || (alone && storeName.equals("memory"))) {
      try {
        content = api.read();
      } catch (Refusal e) {
        problem = hasLastingStore() ? e.reason() : null;
      }
    }
    stored = content;
    obstacle = problem;
  }

  private void take(ServedProperty property) {
    String key = property.key;
    String value = property.value;
    String source = property.resource;
    storeName = key.equals(SchedulerStore.KEY) ? value.trim() : storeName;
    if (!source.endsWith("-default.xml")) {
      ConfigFile home = ConfigFile.homeOf(key);
      ConfigFile file =
          ConfigFile.xmlFiles().stream()
              .filter(candidate -> source.endsWith(candidate.fileName()))
              .findFirst()
              .orElse(home == ConfigFile.CAPACITY_SCHEDULER ? ConfigFile.YARN_SITE : home);
      Entry entry = Entry.of(file, key, value, false, Origin.of(Origin.Kind.FILE, file.fileName()));
      configuration.add(property.isRedacted() ? entry.asHidden() : entry);
    }
  }

  String storeName() {
    return storeName;
  }

  boolean hasLastingStore() {
    return SchedulerStore.outlivesFile(storeName);
  }

  /** The facts by the version that the daemon reports; a vendor's build carries its release. */
  Facts facts(Hints hints) {
    String why = "the ResourceManager at " + url;
    FactFinder finder = new FactFinder(hints, Collections.emptyMap());
    Matcher vendor = VENDOR_BUILD.matcher(version);
    if (vendor.matches()) {
      String release = vendor.group(1);
      finder.distribution(
          Distribution.parse((release.startsWith("7") ? "cdp-" : "hdp-") + release), why);
    }
    Matcher number = Pattern.compile("\\d{1,3}\\.\\d{1,3}\\.\\d{1,3}").matcher(version);
    return finder.hadoop(number.lookingAt() ? Version.parse(number.group()) : null, why).find();
  }
}
