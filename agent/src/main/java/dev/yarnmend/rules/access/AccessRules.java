package dev.yarnmend.rules.access;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Faults in who may do what. No rule chooses who has access. */
public final class AccessRules {
  static final String JOB_ACLS = "mapreduce.cluster.acls.enabled";

  private AccessRules() {}

  public static List<Rule> all() {
    return Arrays.asList(new JobAclsNotLoaded(), new AclsProtectNothing());
  }

  /** Whether any file of any role switches job ACLs on, whether or not a reader loads it there. */
  static boolean jobAclsOnAnywhere(Cluster cluster) {
    for (View view : cluster.views()) {
      for (ConfigFile file : ConfigFile.xmlFiles()) {
        String raw = view.layer(file).raw(JOB_ACLS);
        if (raw != null && view.expand(raw).trim().equalsIgnoreCase("true")) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether Ranger or another authorizer decides, so that the files' ACLs may not. */
  public static boolean hasOwnAuthorizer(View resourceManager) {
    return !resourceManager
            .get("yarn.authorization-provider", "ConfiguredYarnAuthorizer")
            .trim()
            .endsWith("ConfiguredYarnAuthorizer")
        || resourceManager.layer(ConfigFile.MANAGER).raw("ranger_service") != null;
  }
}
