package dev.yarnmend.connector.ambari;

import com.google.auto.value.AutoValue;
import java.util.List;

/** Hosts that override some configuration: a config group, or a blueprint's host group. */
@AutoValue
abstract class ConfigGroup {
  abstract long id();

  abstract String name();

  /** The service whose types it may override; empty where it may override any. */
  abstract String service();

  abstract List<String> hosts();

  static ConfigGroup of(long id, String name, String service, List<String> hosts) {
    return new AutoValue_ConfigGroup(id, name, service, hosts);
  }

  final boolean mayOverride(String type) {
    return service().isEmpty() || service().equals(ConfigTypes.serviceOf(type));
  }
}
