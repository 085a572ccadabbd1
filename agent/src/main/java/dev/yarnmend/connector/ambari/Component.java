package dev.yarnmend.connector.ambari;

import dev.yarnmend.cluster.Role;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The components of Ambari that read YARN's configuration. */
enum Component {
  RESOURCEMANAGER("YARN", Role.RESOURCEMANAGER),
  HISTORYSERVER("MAPREDUCE2", Role.HISTORYSERVER),
  NODEMANAGER("YARN", Role.NODEMANAGER),
  YARN_CLIENT("YARN", Role.CLIENT),
  MAPREDUCE2_CLIENT("MAPREDUCE2", Role.CLIENT);

  final String service;
  final Role role;

  Component(String service, Role role) {
    this.service = service;
    this.role = role;
  }

  static Optional<Component> named(String name) {
    return Arrays.stream(values()).filter(component -> component.name().equals(name)).findFirst();
  }

  /** Notes the role of the named component on a host, if it is one of these. */
  static void addRole(Map<String, Set<Role>> rolesByHost, String host, String name) {
    named(name)
        .ifPresent(
            component ->
                rolesByHost
                    .computeIfAbsent(host, none -> EnumSet.noneOf(Role.class))
                    .add(component.role));
  }

  /** The query that selects their instances. */
  static String predicate() {
    return Arrays.stream(values())
        .map(Component::name)
        .collect(Collectors.joining(",", "HostRoles/component_name.in(", ")"));
  }
}
