package dev.yarnmend.restart;

import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.target.Daemon;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A daemon's settings now and after its restart. Work survives only if both allow it. A manager
 * generates keys that its API does not show, so the pending value counts only where it is set.
 */
final class DaemonSettings {
  final View view;
  private final Health health;
  private final Optional<Map<String, String>> served;

  DaemonSettings(Health health, Daemon daemon) {
    this.health = health;
    view = health.view(daemon);
    served = health.conf(daemon);
  }

  List<String> values(String key) {
    List<String> values = new ArrayList<>();
    served.map(page -> page.get(key)).ifPresent(values::add);
    try {
      if (view.isSet(key) || !served.isPresent() || health.isEdited(key)) {
        values.add(view.get(key, ""));
      }
    } catch (Unknowable hidden) {
      values.add(Secrets.MASK);
    }
    values.replaceAll(String::trim);
    values.removeIf(value -> value.isEmpty() || value.equals(Secrets.MASK));
    return values;
  }

  boolean isOn(String key, boolean fallback) {
    List<String> values = values(key);
    return values.isEmpty() ? fallback : values.stream().allMatch("true"::equalsIgnoreCase);
  }
}
