package dev.yarnmend.cluster;

import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Refusal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The evidence that has been gathered, by kind and view. Immutable. */
@Internal
public final class Samples {
  public static final Samples NONE = new Samples(emptyMap());

  /** Each value is a sample, or the refusal that says why there is none. */
  private final Map<List<Object>, Object> found;

  private Samples(Map<List<Object>, Object> found) {
    this.found = found;
  }

  /** One sample that holds for the whole cluster. */
  public static <T> Samples of(Evidence<T> kind, Evidence.Sample<T> sample) {
    return new Samples(Collections.singletonMap(key(kind, null), sample));
  }

  /** Asks the source about each view. */
  public static Samples gather(EvidenceSource<?> source, Collection<View> views) {
    Map<List<Object>, Object> found = new HashMap<>();
    for (View view : views) {
      try {
        found.put(key(source.kind(), view), source.sample(view));
      } catch (Refusal e) {
        found.put(key(source.kind(), view), e);
      }
    }
    return new Samples(found);
  }

  public Samples plus(Samples other) {
    Map<List<Object>, Object> all = new HashMap<>(found);
    all.putAll(other.found);
    return new Samples(all);
  }

  /** The view's own sample, else the cluster's. */
  @SuppressWarnings("unchecked") // A kind is only ever stored with a sample of its own type.
  public <T> Optional<Evidence.Sample<T>> find(Evidence<T> kind, @Nullable View view) {
    Object sample = found.getOrDefault(key(kind, view), found.get(key(kind, null)));
    return sample instanceof Evidence.Sample
        ? Optional.of((Evidence.Sample<T>) sample)
        : Optional.empty();
  }

  /** Why there is no sample, as a clause. */
  public String whyNot(Evidence<?> kind, View view) {
    Object failure = found.get(key(kind, view));
    return "it needs "
        + kind
        + (failure instanceof Refusal
            ? ", and " + ((Refusal) failure).reason()
            : ", from a manager or --resourcemanager URL");
  }

  /** By role and group, since an edited snapshot has new views of the same daemons. */
  private static List<Object> key(Evidence<?> kind, @Nullable View view) {
    return view == null ? singletonList(kind) : Arrays.asList(kind, view.role(), view.group());
  }
}
