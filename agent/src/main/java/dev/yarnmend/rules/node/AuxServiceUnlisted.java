package dev.yarnmend.rules.node;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;

final class AuxServiceUnlisted extends Rule {
  AuxServiceUnlisted() {
    super("aux-service-unlisted", Scope.of(Role.NODEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    String prefix = Keys.AUX_SERVICES + ".";
    if (context.isManaged()
        || !context.isApache()
        || view.getBoolean(prefix + "manifest.enabled", false)
        || Values.isUnfilled(view.get(Keys.AUX_SERVICES, ""))) {
      return;
    }
    for (String key : view.keys(prefix)) {
      String name = key.substring(prefix.length(), Math.max(prefix.length(), key.lastIndexOf('.')));
      if (key.equals(NodeRules.classKey(name))
          && !name.isEmpty()
          && NodeRules.isServiceName(name)
          && !AuxServiceNameInvalid.meansShuffle(name)
          && !name.equals(NodeRules.SHUFFLE)
          && !NodeRules.services(view).contains(name)) {
        context
            .warning(
                Keys.AUX_SERVICES,
                name + " has a class but is not listed, so containers that ask for it are refused")
            .subject(name)
            .relatedTo(key)
            .manualFix("List it once its jar is on every worker, or remove " + key);
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "An auxiliary service has a class, but `yarn.nodemanager.aux-services` does not list"
                + " it.")
        .why(
            "The NodeManager starts only the listed services. Vendors give classes for services"
                + " that are not installed, so their files are passed over.")
        .symptom("InvalidAuxServiceException: The auxService:")
        .fix("Manual: listing a service whose jar is missing stops the NodeManager.")
        .source("Hadoop's `AuxServices`.")
        .shownBy(
            Example.of(Keys.AUX_SERVICES, NodeRules.SHUFFLE)
                .with(
                    NodeRules.classKey("spark_shuffle"),
                    "org.apache.spark.network.yarn.YarnShuffleService"));
  }
}
