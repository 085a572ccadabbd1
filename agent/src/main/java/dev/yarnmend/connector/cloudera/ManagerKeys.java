package dev.yarnmend.connector.cloudera;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The manager's own parameters that rules may read and edit, as {@link ConfigFile#MANAGER}. */
final class ManagerKeys {
  static final String AUTO_RESTART = "process_auto_restart";
  private static final String QUEUE_MANAGER = "queuemanager_service";
  private static final List<String> OF_SERVICE =
      Arrays.asList(QUEUE_MANAGER, "ranger_service", "zookeeper_service", "kerberos_princ_name");

  private ManagerKeys() {}

  /** The slot behind each key that can be edited. */
  static Map<String, Slot> slots(Renderer renderer) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    for (String name : OF_SERVICE) {
      if (renderer.parameters.mayHave(Scope.SERVICE, name)) {
        slots.put(name, renderer.topology.serviceSlot(name));
      }
    }
    renderer.topology.queueManagerGroups.forEach(
        (roleType, place) ->
            slots.put(
                "QUEUEMANAGER/" + roleType + "/" + AUTO_RESTART, Slot.of(place, AUTO_RESTART)));
    return slots;
  }

  static List<Entry> entries(Renderer renderer, YarnService source) {
    List<Entry> entries = new ArrayList<>();
    String queueManager = renderer.topology.queueManager;
    slots(renderer)
        .forEach(
            (key, slot) -> {
              String value = renderer.values.get(slot);
              if (value == null) {
                value =
                    slot.isServiceWide()
                        ? renderer.parameters.preset(Scope.SERVICE, key)
                        : source.presets.get(slot);
              }
              if (value == null
                  && key.equals(QUEUE_MANAGER)
                  && queueManager != null
                  && source.kind == YarnService.Kind.TEMPLATE) {
                // Templates leave the dependency out, and Cloudera Manager may fill it in.
                value = Parameter.UNKNOWN;
              }
              if (value != null) {
                entries.add(renderer.entry(ConfigFile.MANAGER, key, value, slot));
              }
            });
    if (queueManager != null) {
      entries.add(
          Entry.of(
              ConfigFile.MANAGER,
              "service:QUEUEMANAGER",
              queueManager,
              false,
              Origin.of(Origin.Kind.PARAMETER, "the cluster's services")));
    }
    return entries;
  }
}
