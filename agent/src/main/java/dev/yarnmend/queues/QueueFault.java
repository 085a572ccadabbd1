package dev.yarnmend.queues;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reason for which the scheduler refuses to start. */
public final class QueueFault {
  /** The sorts of fault; each has its rule. */
  public enum Kind {
    EMPTY_TREE,
    MALFORMED_CAPACITY,
    UNSUPPORTED_CAPACITY,
    MIXED_MODES,
    SUM,
    ABOVE_LIMIT,
    LABEL_ACCESS,
    STATE,
    ORDERING_POLICY,
    PROPERTY,
    REPEATED_NAME,
    PLACEMENT_SYNTAX,
    PLACEMENT_TARGET
  }

  private static final int MAX_RELATED = 50;

  private final Kind kind;
  private final String key;
  private final String message;
  private String subject = "";
  private String label;
  private List<String> related = Collections.emptyList();
  private final Map<String, String> repairs = new LinkedHashMap<>();
  private String repairTitle = "";
  private String risk = "";

  QueueFault(Kind kind, String key, String message) {
    this.kind = kind;
    this.key = key;
    this.message = message;
    this.label = Optional.ofNullable(QueueTree.labelIn(key)).orElse("");
  }

  /** Adds a new fault to a list, and returns it for its details to be filled in. */
  static QueueFault report(List<QueueFault> faults, Kind kind, String key, String message) {
    QueueFault fault = new QueueFault(kind, key, message);
    faults.add(fault);
    return fault;
  }

  QueueFault about(String part) {
    subject = part;
    return this;
  }

  QueueFault onLabel(String name) {
    label = name;
    return this;
  }

  QueueFault relatedTo(String other) {
    return relatedTo(Stream.of(other));
  }

  QueueFault relatedTo(Stream<String> keys) {
    related =
        keys.filter(other -> !other.equals(key))
            .distinct()
            .limit(MAX_RELATED)
            .collect(Collectors.toList());
    return this;
  }

  /** Gives the faulty key its one right value: null if there is none, empty to remove it. */
  QueueFault repair(@Nullable String value) {
    return value == null
        ? this
        : repair(value, value.isEmpty() ? "Remove the property" : "Write it as " + value);
  }

  QueueFault repair(String value, String title) {
    return repair(Collections.singletonMap(key, value), title, "");
  }

  QueueFault repair(Map<String, String> values, String title, String whyUnsafe) {
    repairs.putAll(values);
    repairTitle = title;
    risk = whyUnsafe;
    return this;
  }

  public Kind kind() {
    return kind;
  }

  public String key() {
    return key;
  }

  public String message() {
    return message;
  }

  /** What tells it from others of its kind and key. */
  public String subject() {
    return subject;
  }

  /** The node label whose properties cause it; empty for none. */
  public String label() {
    return label;
  }

  public List<String> related() {
    return related;
  }

  /** New values by key, where empty text removes the key; none if only the operator can choose. */
  public Map<String, String> repairs() {
    return Collections.unmodifiableMap(repairs);
  }

  public String repairTitle() {
    return repairTitle;
  }

  /** Why the repair may not be what was meant; empty if it must be. */
  public String risk() {
    return risk;
  }
}
