package dev.yarnmend.queues;

import dev.yarnmend.cluster.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The placement rules in force, and what is wrong with their text. */
public final class PlacementRules {
  public static final String FORMAT = QueueTree.PREFIX + "mapping-rule-format";
  public static final String JSON = QueueTree.PREFIX + "mapping-rule-json";
  public static final String JSON_FILE = QueueTree.PREFIX + "mapping-rule-json-file";
  public static final String MAPPINGS = QueueTree.PREFIX + "queue-mappings";
  public static final String ENGINES = "yarn.scheduler.queue-placement-rules";
  public static final String BY_NAME = ENGINES + ".app-name";
  static final String OVERRIDE = QueueTree.PREFIX + "queue-mappings-override.enable";

  final List<PlacementRule> rules = new ArrayList<>();
  final List<QueueFault> faults = new ArrayList<>();
  final Set<String> unknownFields = new LinkedHashSet<>();
  private boolean json;
  private @Nullable String unknowable;

  private PlacementRules() {}

  public static PlacementRules of(QueueTree tree) {
    PlacementRules set = new PlacementRules();
    View view = tree.view();
    List<String> engines =
        tree.since(3, 1) ? view.getList(ENGINES) : Collections.<String>emptyList();
    if (!Arrays.asList("user-group", "app-name").containsAll(engines)) {
      set.unknowable = ENGINES + " names a class of its own";
      return set;
    }
    String format = tree.since(3, 4) ? view.get(FORMAT, "legacy") : "legacy";
    String meant = format.trim().toLowerCase(Locale.ROOT);
    set.json = meant.equals("json");
    if (!format.equals("json") && !format.equals("legacy")) {
      set.fault(FORMAT, format, "the format of the placement rules is neither 'legacy' nor 'json'")
          .repair(set.json || meant.equals("legacy") ? meant : null);
    }
    if (!set.json) {
      if (tree.since(3, 4) || engines.isEmpty() || engines.contains("user-group")) {
        set.readLegacy(view, MAPPINGS, 3);
      }
      if (tree.since(3, 4)) {
        set.readLegacy(view, BY_NAME, 2);
      } else if (engines.contains("app-name")) {
        set.unknowable = "rules by application name are modelled only from Hadoop 3.4 on";
      }
    } else if (QueueTree.isPlaceholder(view.get(JSON))) {
      set.unknowable = JSON + " holds a placeholder";
    } else if (view.isSet(JSON)) {
      JsonRules.read(view.get(JSON, ""), set);
    } else if (view.isSet(JSON_FILE)) {
      set.unknowable = "the placement rules are in a file on the ResourceManager's host";
    }
    return set;
  }

  private void readLegacy(View view, String key, int length) {
    if (QueueTree.isPlaceholder(view.get(key))) {
      unknowable = key + " holds a placeholder";
      return;
    }
    // Hadoop splits into sets, so a repeated rule or part counts once.
    for (String item : new LinkedHashSet<>(Arrays.asList(view.get(key, "").split("[,\n]")))) {
      String text = item.trim();
      List<String> parts =
          Arrays.stream(text.split(":"))
              .map(String::trim)
              .filter(part -> !part.isEmpty())
              .collect(Collectors.toList());
      if (length == 2 && parts.size() == 2) {
        rules.add(
            new PlacementRule(
                key, text, PlacementRule.Type.APPLICATION, parts.get(0), parts.get(1)));
      } else if (length == 3 && parts.size() == 3 && parts.get(0).matches("[ug]")) {
        boolean user = parts.get(0).equals("u");
        rules.add(
            new PlacementRule(
                key,
                text,
                user ? PlacementRule.Type.USER : PlacementRule.Type.GROUP,
                user && parts.get(1).equals(PlacementRule.USER) ? null : parts.get(1),
                parts.get(2)));
      } else if (!text.isEmpty()) {
        fault(
            key,
            text,
            "the mapping '"
                + text
                + "' is not "
                + (length == 2 ? "NAME:QUEUE" : "u:USER:QUEUE or g:GROUP:QUEUE"));
      }
    }
  }

  QueueFault fault(String key, String subject, String message) {
    return QueueFault.report(faults, QueueFault.Kind.PLACEMENT_SYNTAX, key, message).about(subject);
  }

  public List<PlacementRule> rules() {
    return Collections.unmodifiableList(rules);
  }

  public boolean isJson() {
    return json;
  }

  /** The fields of JSON rules that Hadoop does not know, and passes over. */
  public Set<String> unknownFields() {
    return Collections.unmodifiableSet(unknownFields);
  }

  /** Why the rules cannot be known, if they cannot. */
  public Optional<String> unknowable() {
    return Optional.ofNullable(unknowable);
  }

  /** Whether some rule may take in hand every submission that names no queue. */
  public boolean placesEveryone() {
    return unknowable != null
        || rules.stream()
            .anyMatch(
                rule ->
                    rule.matches == null
                        && (!Arrays.asList(
                                    PlacementRule.DEFAULT,
                                    PlacementRule.SPECIFIED,
                                    "default",
                                    "root.default")
                                .contains(rule.target)
                            || rule.fallback == PlacementRule.Fallback.REJECT));
  }

  /** The last parts of the rules' targets, and of those targets' parents. */
  public Set<String> targetNames(boolean ofParents) {
    return rules.stream()
        .map(rule -> ofParents ? rule.targetParent() : rule.target)
        .map(path -> path.substring(path.lastIndexOf('.') + 1))
        .collect(Collectors.toSet());
  }
}
