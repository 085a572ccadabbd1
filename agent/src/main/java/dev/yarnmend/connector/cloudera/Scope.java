package dev.yarnmend.connector.cloudera;

import dev.yarnmend.cluster.Role;
import java.util.Arrays;
import java.util.Optional;

/**
 * Where a parameter of the YARN service is set: on the service, or on the groups of a role type.
 */
enum Scope {
  SERVICE,
  RESOURCEMANAGER,
  NODEMANAGER,
  JOBHISTORY,
  GATEWAY;

  /** Empty for a role type that is not one of YARN's four. */
  static Optional<Scope> ofRoleType(String roleType) {
    return Arrays.stream(values())
        .filter(scope -> scope != SERVICE && scope.name().equals(roleType))
        .findFirst();
  }

  Role role() {
    switch (this) {
      case JOBHISTORY:
        return Role.HISTORYSERVER;
      case GATEWAY:
        return Role.CLIENT;
      default:
        return Role.valueOf(name());
    }
  }
}
