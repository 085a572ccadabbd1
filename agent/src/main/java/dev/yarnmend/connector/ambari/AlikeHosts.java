package dev.yarnmend.connector.ambari;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.toList;

import dev.yarnmend.cluster.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hosts that are in the same groups, and so have the same files. */
final class AlikeHosts {
  /** The group of its views; null for hosts without overrides. */
  final @Nullable String name;

  final List<Group> groups;

  /** Each role that runs here. A blueprint has roles without hosts. */
  final Map<Role, List<String>> hosts = new EnumMap<>(Role.class);

  AlikeHosts(@Nullable String name, List<Group> groups) {
    this.name = name;
    this.groups = groups;
    // One folder serves the whole host, so whatever submits jobs there is a client of it.
    add(Role.CLIENT);
  }

  List<String> add(Role role) {
    return hosts.computeIfAbsent(role, none -> new ArrayList<>());
  }

  /** Sorts hosts by the groups that override something that rules look at. */
  static List<AlikeHosts> of(
      Configs configs, Map<String, Set<Role>> rolesByHost, boolean namesHosts) {
    Set<Long> overriding =
        configs.places().stream()
            .filter(place -> Types.isChecked(place.type()))
            .map(Place::group)
            .collect(Collectors.toSet());

    Map<String, List<Group>> memberships = new HashMap<>();
    for (Group group : configs.groups()) {
      if (overriding.contains(group.id())) {

        for (String host : group.hosts()) {
          memberships.computeIfAbsent(host, none -> new ArrayList<>()).add(group);
        }
      }
    }
    Map<List<Long>, AlikeHosts> sites = new LinkedHashMap<>();
    rolesByHost.forEach(
        (host, roles) -> {
          List<Group> own = memberships.getOrDefault(host, emptyList());
          List<Long> ids = own.stream().map(Group::id).collect(toList());
          AlikeHosts site = sites.computeIfAbsent(ids, none -> named(configs, own));
          for (Role role : roles) {
            site.add(role).addAll(namesHosts ? Collections.singleton(host) : emptySet());
          }
        });
    List<AlikeHosts> sorted = new ArrayList<>(sites.values());
    sorted.sort(Comparator.comparing(site -> site.name == null ? "" : site.name));
    return sorted;
  }

  private static AlikeHosts named(Configs configs, List<Group> groups) {
    return new AlikeHosts(
        groups.isEmpty()
            ? null
            : groups.stream().map(configs::label).collect(Collectors.joining(" + ")),
        groups);
  }
}
