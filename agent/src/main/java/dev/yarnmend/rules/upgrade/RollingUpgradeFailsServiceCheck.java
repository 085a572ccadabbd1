package dev.yarnmend.rules.upgrade;

import dev.yarnmend.cluster.Distribution;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Version;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.ClasspathRules;
import java.util.Objects;

final class RollingUpgradeFailsServiceCheck extends Rule {
  RollingUpgradeFailsServiceCheck() {
    super("rolling-upgrade-fails-service-check", Scope.clientOrDaemonCopy().duringUpgrade());
  }

  @Override
  protected void check(Context context) {
    Distribution from = Objects.requireNonNull(context.facts().before()).distribution();
    Distribution to = context.facts().distribution();
    View view = context.view();
    boolean lacksProvider =
        from.is(Distribution.Vendor.HDP) && !from.atLeast(Distribution.Vendor.HDP, 2, 5);
    if (lacksProvider
        && to.atLeast(Distribution.Vendor.HDP, 2, 6)
        && !to.atLeast(Distribution.Vendor.HDP, 3)
        && Deployment.usesHa(view)) {
      Version release = from.version();
      Finding.Builder finding =
          context
              .warning(
                  Deployment.HA,
                  "HDP 2.6's configuration names RequestHedgingRMFailoverProxyProvider, which HDP"
                      + " 2.4's jars lack, so YARN's DistributedShell service check fails half way"
                      + " through a rolling upgrade")
              .relatedTo(Classpath.YARN, "yarn.client.failover-proxy-provider")
              .manualFix(
                  "Skip YARN's service check until the clients have the new binaries, keep old"
                      + " clients on the old configuration until then, and have"
                      + " /etc/hadoop/conf/ rather than $HADOOP_CONF_DIR in "
                      + Classpath.YARN);
      if (release == null || !release.hasMinor()) {
        finding.note("HDP 2.5 has the class; --distribution gives the real release");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A rolling upgrade from HDP 2.4 or earlier to 2.6, with ResourceManager HA, fails"
                + " YARN's service check.")
        .why(
            "Once the masters are restarted, an old client that reads the new configuration misses"
                + " the failover provider. Once the workers are, an old application master does"
                + " too, through `$HADOOP_CONF_DIR`. The cluster is sound, and the check passes"
                + " when the clients are upgraded. From HDP 2.5 the upgrade is not affected.")
        .symptom(ClasspathRules.HEDGING_NOT_FOUND)
        .fix(
            "Manual: skip the check for that stretch, as Ambari 2.5 and later do by themselves."
                + " `classpath-inherits-conf-dir` repairs the classpath, which Ambari's upgrade"
                + " leaves as it is.")
        .source(
            "Ambari's history; the failure was reproduced with a 2.7.3 DistributedShell against a"
                + " 2.10.2 cluster.")
        .ticket("AMBARI-20447")
        .shownBy(
            Example.of(Deployment.HA, "true")
                .option("distribution", "hdp-2.4")
                .upgradeTo("hdp-2.6"));
  }
}
