package dev.yarnmend.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.testing.Fixtures;
import dev.yarnmend.testing.Folders;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The faults that were run on real Hadoop: each is found under the right property, and its cured
 * form has neither that finding nor an error.
 */
class HadoopCasesTest {
  private static final String QUEUES = "yarn.scheduler.capacity.";

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          acl-mapreduce-flag-only 3.4.2 acls-protect-nothing yarn.acl.enable
          acl-space-trimmed-away 3.4.2 acls-protect-nothing CS.root.acl_administer_queue
          classpath-conf-dir-hedging 2.10.2 failover-provider-missing yarn.application.classpath
          classpath-conf-dir-starred 3.4.2 classpath-conf-dir-starred yarn.application.classpath
          classpath-missing-comma 3.4.2 classpath-separator-wrong yarn.application.classpath
          classpath-missing-dir 3.4.2 classpath-entry-empty yarn.application.classpath
          classpath-star-jar 3.4.2 classpath-wildcard-pattern yarn.application.classpath
          classpath-unresolved-property 3.4.2 classpath-property-undefined yarn.application.classpath
          classpath-variable-not-whitelisted 3.4.2 classpath-variable-not-whitelisted yarn.nodemanager.env-whitelist
          cs-deleted-label-leftovers 3.4.2 queue-label-left-over CS.*accessible-node-labels.*
          cs-json-fallback-case 3.4.2 placement-rule-malformed CS.mapping-rule-json
          cs-json-rules-without-format 3.4.2 placement-rule-ignored CS.mapping-rule-.*
          cs-label-mode-mix 3.4.2 queue-modes-mixed CS.*accessible-node-labels.*capacity
          cs-maximum-capacity-null 3.4.2 queue-capacity-malformed CS.*maximum-capacity
          cs-mode-mix-order-dependent 3.4.2 queue-modes-mixed CS.*
          cs-nonlegacy-starves-queue 3.4.2 queue-without-capacity CS.*capacity
          cs-ordering-policy-case 3.4.2 queue-ordering-policy-unknown CS.*ordering-policy
          cs-preemption-without-monitor 3.4.2 preemption-without-monitor yarn.resourcemanager.*monitor.*
          cs-sibling-mode-mix 3.4.2 queue-modes-mixed CS.*
          cs-sum-not-100 3.4.2 queue-capacities-not-100 CS.*
          cs-v2-on-default-leaf 3.4.2 auto-queue-creation-breaks-submissions CS.root.default.auto-queue-creation-v2.enabled
          cs-v2-under-absolute-parent 3.4.2 auto-queue-creation-.* CS.*auto-queue-creation-v2.enabled
          cs-v2-with-percentage-children 3.4.2 auto-queue-creation-.* CS.*auto-queue-creation-v2.enabled
          cs-weight-trailing-space 3.4.2 queue-capacity-malformed CS.*capacity
          env-admin-env-concatenates 3.4.2 admin-env-appended yarn.nodemanager.admin-env
          env-whitelist-path-ignored 3.4.2 whitelist-name-not-delivered yarn.nodemanager.env-whitelist
          env-whitelist-spaces 3.4.2 whitelist-entry-padded yarn.nodemanager.env-whitelist
          mr-framework-classpath-only 3.4.2 framework-path-missing mapreduce.application.framework.path
          mr-framework-path-only 3.4.2 framework-not-in-classpath mapreduce.application.classpath
          mr-hdfs-servers-space 3.4.2 value-padded mapreduce.job.hdfs-servers
          scheduler-address-wildcard 3.4.2 resourcemanager-address-wildcard yarn.resourcemanager.scheduler.address
          xml-cdata-value 3.1.1 cdata-lost yarn.application.classpath
          xml-final-beats-later-duplicate 3.4.2 property-overridden yarn.acl.enable
          """)
  void faultIsFoundAndCured(String name, String hadoop, String rule, String property) {
    Predicate<Finding> fault =
        finding ->
            finding.rule().matches(rule)
                && String.valueOf(finding.property()).matches(property.replace("CS.", QUEUES));

    assertThat(findings(name, hadoop)).anyMatch(fault);
    assertThat(findings(name + "/cured", hadoop))
        .noneMatch(fault)
        .noneMatch(finding -> finding.severity() == Severity.ERROR);
  }

  /** Its cure is a request to the ResourceManager, which the store's own tests make. */
  @Test
  void editThatAStoreIgnoresIsFound() {
    assertThat(findings("store-file-edit-ignored", "3.4.2"))
        .extracting(Finding::rule)
        .contains("scheduler-file-ignored");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cs-managed-parent-to-weight", "cs-root-mode-yarn-11533"})
  void validFilesHaveNoErrorOrWarning(String name) {
    assertThat(findings(name, "3.4.2"))
        .filteredOn(finding -> finding.severity() != Severity.NOTE)
        .isEmpty();
  }

  private static List<Finding> findings(String folder, String hadoop) {
    Example example = new Example().option("hadoop", hadoop);
    Folders.content(Fixtures.HADOOP_CASES.resolve(folder)).forEach(example::file);
    if (folder.startsWith("classpath-missing-dir")) {
      example
          .hostExports("HADOOP_CONF_DIR", "/conf")
          .hostHas("/conf/yarn-site.xml", "/opt/hadoop/lib/hadoop-common.jar");
    }
    Verdict verdict = Inspector.builtIn(example.settings()).check(Checks.read(example));
    assertThat(verdict.notChecked(Verdict.SkipCause.CRASHED)).isEmpty();
    return verdict.findings();
  }
}
