package dev.yarnmend.rules.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.queues.PlacementRules;
import dev.yarnmend.queues.QueueNode;
import dev.yarnmend.queues.QueueTree;
import dev.yarnmend.queues.Trees;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.testing.RuleCase;
import org.junit.jupiter.api.Test;

/** Trees that start, and fail or mislead afterwards. */
class LaterFaultRulesTest {
  private static final String ONE = "root.queues=default\nroot.default.capacity=100\n";
  private static final String TWO =
      "root.queues=default,p\nroot.default.capacity=1w\nroot.p.capacity=1w\n";
  private static final String V2 = "." + QueueTree.FLEXIBLE;
  private static final String INTRA =
      "yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled";
  private static final String MONITOR = "yarn.resourcemanager.scheduler.monitor.enable";
  private static final String JSON =
      "mapping-rule-json={\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\"%s}]}\n";

  private static RuleCase finds(String rule, String tree, Severity severity, String name) {
    return RuleCase.rule(rule).on(Trees.of(tree)).finds(severity, Trees.key(name));
  }

  private static void spares(String rule, String tree) {
    RuleCase.rule(rule).on(Trees.of(tree)).findsNothing();
  }

  @Test
  void flexibleCreationThatBreaksSubmissionsIsSwitchedOff() {
    String rule = "auto-queue-creation-breaks-submissions";
    finds(rule, ONE + "root.default" + V2 + "=true", Severity.ERROR, "root.default" + V2)
        .withFix(Safety.UNSAFE)
        .fixesTo(Trees.key("root.default" + V2), "false");
    finds(rule, ONE + "root" + V2 + "=true", Severity.ERROR, "root" + V2).saying("a percentage");
    spares(rule, TWO + "root" + V2 + "=true");
    spares(rule, ONE + "legacy-queue-mode.enabled=false\nroot" + V2 + "=true");
    spares(rule, ONE + "root.default" + V2 + "=true\nqueue-mappings=u:%user:root.default.%user");
  }

  @Test
  void settingIsCarriedOutOrRefusedWithItsReason() {
    RuleCase.Subject rule = RuleCase.rule("auto-queue-creation-differs");
    rule.on(Trees.of(TWO).option("auto-queue-creation", "root=true"))
        .withFix(Safety.SAFE)
        .fixesTo(Trees.key("root" + V2), "true");
    assertThat(
            rule.on(Trees.of(TWO).option("auto-queue-creation", "p=true")).finding().fix().needs())
        .isEqualTo(Needs.RESTART);
    assertThat(
            rule.on(Trees.of(TWO).option("auto-queue-creation", "default=true"))
                .saying("makes root.default a parent")
                .finding()
                .refusesSetting())
        .isTrue();
    rule.on(Trees.of(TWO).option("auto-queue-creation", "defualt=false"))
        .saying("did you mean 'root.default'");
    rule.on(Trees.of(TWO + "queue-mappings=u:ana:p").option("auto-queue-creation", "p=true"))
        .saying("would become a parent");
    rule.on(Trees.on("3.3.6", ONE).option("auto-queue-creation", "root=true"))
        .saying("ignores the property");
    rule.on(Trees.of(TWO + "root" + V2 + "=true").option("auto-queue-creation", "root=true"))
        .findsNothing();
  }

  @Test
  void creationThatNeverHappens() {
    String managed = TWO + "root.p." + QueueNode.MANAGED + "=true\n";
    finds("auto-queue-creation-ignored", managed, Severity.WARNING, "root.p." + QueueNode.MANAGED);
    spares("auto-queue-creation-ignored", managed + "queue-mappings=u:%user:p.%user");
    finds(
            "auto-queue-creation-ignored",
            managed + "queue-mappings=u:%user:p.%user\nroot.p" + V2 + "=true",
            Severity.WARNING,
            "root.p" + V2)
        .saying("wins");
    finds(
        "queue-without-capacity", managed, Severity.WARNING, "root.p.leaf-queue-template.capacity");
    spares("managed-parent-has-children", managed);
    finds(
        "managed-parent-has-children",
        managed + "root.p.queues=a",
        Severity.WARNING,
        "root.p." + QueueNode.MANAGED);
  }

  @Test
  void flexibleTemplateMustBeSoundAndWeighted() {
    String rule = "queue-template-invalid";
    String flexible = TWO + "root.p" + V2 + "=true\n";
    String capacity = "root.p.auto-queue-creation-v2.leaf-template.capacity";
    String policy = "root.*.auto-queue-creation-v2.template.ordering-policy";
    finds(rule, flexible + capacity + "=10%", Severity.ERROR, capacity)
        .withFix(Safety.UNSAFE)
        .fixesTo(Trees.key(capacity), "1w");
    finds(rule, flexible + capacity + "=2W", Severity.ERROR, capacity)
        .withFix(Safety.SAFE)
        .fixesTo(Trees.key(capacity), "2w");
    finds(rule, flexible + policy + "=Fair", Severity.ERROR, policy)
        .fixesTo(Trees.key(policy), "fair");
    spares(rule, flexible + capacity + "=2w");
    spares(rule, flexible + capacity + "=10\nlegacy-queue-mode.enabled=false");
    spares(rule, TWO + capacity + "=10");
  }

  @Test
  void absoluteCapacitiesAboveAClusterOfKnownSize() {
    String tree = "root.queues=default\nroot.default.capacity=[memory=20000,vcores=8]";
    RuleCase.Subject rule = RuleCase.rule("queue-capacity-overridden");
    rule.on(Trees.of(tree).option("nodemanagers", "2")).saying("there are 16384 MB");
    rule.on(Trees.of(tree).option("nodemanagers", "3")).findsNothing();
    rule.on(Trees.of(tree)).findsNothing();
  }

  @Test
  void fileUnderAStoreIsNeitherJudgedNorEdited() {
    String broken = "root.queues=default\nroot.default.capacity=50%\n" + SchedulerStore.KEY;
    finds("scheduler-file-ignored", broken + "=zk", Severity.NOTE, SchedulerStore.KEY);
    RuleCase.rule("queue-capacity-malformed").on(Trees.of(broken + "=zk")).isNotChecked("zk store");
    spares("scheduler-file-ignored", broken + "=memory");
  }

  @Test
  void ignoredPlacementRules() {
    String rule = "placement-rule-ignored";
    finds(rule, ONE + JSON.formatted(""), Severity.WARNING, "mapping-rule-format")
        .withFix(Safety.UNSAFE)
        .fixesTo(PlacementRules.FORMAT, "json");
    finds(
        rule,
        ONE + "mapping-rule-format=json\nqueue-mappings=u:ana:default",
        Severity.WARNING,
        "queue-mappings");
    finds(
            rule,
            ONE + "mapping-rule-format=json\n" + JSON.formatted(",\"parent\":\"x\""),
            Severity.WARNING,
            "mapping-rule-json")
        .saying("'parent'");
    finds(rule, ONE + "queue-mappings=u:*:default", Severity.WARNING, "queue-mappings")
        .saying("matches nobody");
    spares(rule, ONE + "mapping-rule-format=json\n" + JSON.formatted(""));
  }

  @Test
  void jobsWithNowhereToGo() {
    String rule = "job-queue-missing";
    String etl = "root.queues=etl\nroot.etl.capacity=100\n";
    finds(rule, etl + "mapreduce.framework.name=yarn", Severity.WARNING, "root.queues");
    finds(rule, etl, Severity.NOTE, "root.queues");
    finds(rule, ONE + "mapreduce.job.queuename=etl", Severity.ERROR, "mapreduce.job.queuename");
    finds(rule, ONE + "root.state=STOPPED", Severity.ERROR, "root.state");
    spares(rule, etl + "mapreduce.job.queuename=etl");
    spares(rule, etl + "queue-mappings=u:%user:etl");
  }

  @Test
  void queueWithoutCapacityUnlessAZeroIsWritten() {
    String rule = "queue-without-capacity";
    finds(rule, ONE + "root.queues=default,llap", Severity.WARNING, "root.queues")
        .saying("root.llap");
    spares(rule, ONE + "root.queues=default,llap\nroot.llap.capacity=0");
    finds(
        rule,
        ONE + "root.queues=default,b\nroot.b.capacity=50\nlegacy-queue-mode.enabled=false",
        Severity.WARNING,
        "root.b.capacity");
  }

  @Test
  void capacitiesThatAreNotHonoured() {
    String rule = "queue-capacity-overridden";
    finds(rule, ONE + "root.capacity=50", Severity.WARNING, "root.capacity")
        .fixesTo(Trees.key("root.capacity"), "100");
    finds(
        rule,
        ONE + "root.default.maximum-capacity=150",
        Severity.WARNING,
        "root.default.maximum-capacity");
    spares(
        rule,
        "root.queues=a,b\n"
            + "root.a.capacity=90\n"
            + "root.b.capacity=10\n"
            + "root.b.queues=c\n"
            + "root.b.c.capacity=100\n"
            + "root.b.c.maximum-capacity=50");
  }

  @Test
  void unlistedQueuesButNotTemplatesOrHdpsLeftover() {
    finds("queue-unlisted", ONE + "root.etl.capacity=10", Severity.WARNING, "root.etl.capacity");
    spares(
        "queue-unlisted",
        ONE
            + "root.unfunded.capacity=50\n"
            + "root.default.leaf-queue-template.capacity=5\n"
            + "root.default.@.gpu.capacity=100");
  }

  @Test
  void misspeltNamesAreRenamedWithConsent() {
    String rule = "queue-property-misspelt";
    finds(
            rule,
            ONE + "root.default.acl-submit-applications=etl",
            Severity.WARNING,
            "root.default.acl-submit-applications")
        .withFix(Safety.UNSAFE)
        .fixesTo(Trees.key("root.default.acl_submit_applications"), "etl");
    finds(rule, ONE + "default.user-limit-factor=2", Severity.WARNING, "default.user-limit-factor")
        .saying("root.default.user-limit-factor");
    finds(
        rule,
        ONE + "maximum-am-resource-precent=0.5",
        Severity.WARNING,
        "maximum-am-resource-precent");
    spares(
        rule,
        ONE
            + "default.minimum-user-limit-percent=100\n"
            + "root.acl_administer_queues=*\n"
            + "root.default.acl_administer_jobs=a\n"
            + "root.x.capacity=1");
  }

  @Test
  void aclIsOpenedByRootUntilBothOfItsAclsAreClosed() {
    String rule = "queue-acl-opened-by-parent";
    String tree = ONE + "yarn.acl.enable=true\nroot.default.acl_submit_applications=etl\n";
    finds(rule, tree, Severity.WARNING, "root.acl_submit_applications").withFix(Safety.MANUAL);
    finds(
        rule,
        tree + "root.acl_submit_applications= ",
        Severity.WARNING,
        "root.acl_administer_queue");
    spares(rule, tree + "root.acl_submit_applications= \nroot.acl_administer_queue=yarn");
    spares(rule, tree + "yarn.acl.enable=false");
    RuleCase.rule(rule)
        .on(Trees.of(tree + "yarn.authorization-provider=org.apache.ranger.RangerYarnAuthorizer"))
        .isNotChecked("Ranger");
  }

  @Test
  void shareForMastersIsJudgedByTheClustersSize() {
    RuleCase.Subject rule = RuleCase.rule("queue-am-share-too-small");
    rule.on(Trees.of(ONE).option("nodemanagers", "1"))
        .finds(Severity.WARNING, Trees.key("maximum-am-resource-percent"));
    rule.on(Trees.of(ONE).option("nodemanagers", "20")).findsNothing();
    rule.on(Trees.of(ONE + "maximum-am-resource-percent=0.5").option("nodemanagers", "1"))
        .findsNothing();
    rule.on(Trees.of(ONE)).findsNothing();
  }

  @Test
  void preemptionNeedsItsMonitorAndPolicy() {
    String rule = "preemption-without-monitor";
    String policies = "yarn.resourcemanager.scheduler.monitor.policies";
    finds(rule, ONE + INTRA + "=true", Severity.WARNING, MONITOR)
        .withFix(Safety.UNSAFE)
        .fixesTo(MONITOR, "true");
    finds(rule, ONE + INTRA + "=true\n" + MONITOR + "=false", Severity.NOTE, MONITOR);
    finds(
        rule,
        ONE + INTRA + "=true\n" + MONITOR + "=true\n" + policies + "=x.AutoRefreshPolicy",
        Severity.WARNING,
        policies);
    spares(rule, ONE + INTRA + "=true\n" + MONITOR + "=true");
  }
}
