package dev.yarnmend.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Version;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Plan;
import dev.yarnmend.plan.PlanApplier;
import dev.yarnmend.plan.Planner;
import dev.yarnmend.plan.Run;
import dev.yarnmend.rules.RuleSet;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every writable target promises. Each one's test extends this. */
public abstract class TargetContract {
  protected static final String CLASSPATH = "yarn.application.classpath";
  protected static final String WHITELIST = "yarn.nodemanager.env-whitelist";
  protected static final String JOB_ACLS = "mapreduce.cluster.acls.enabled";
  protected static final String FLEXIBLE =
      "yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled";
  protected static final String ROOT_ACL = "yarn.scheduler.capacity.root.acl_administer_queue";
  protected static final String BYSTANDER = "yarn.example.bystander";
  private static final String AWKWARD = "a<b & \"c\" 'd' $(e) ]]> \u00e9\u65e5\nf";

  protected static final Hints HINTS = Hints.builder().hadoop(Version.parse("3.4.3")).build();
  protected static final Settings HEADLINE =
      Settings.DEFAULTS
          .with(Setting.CLASSPATH_CONF_DIR, "/etc/hadoop/conf/")
          .with(Setting.JOB_ACLS, "on")
          .with(Setting.AUTO_QUEUE_CREATION, "root=true");

  @TempDir protected Path stateDir;

  /**
   * Makes the cluster anew, with these properties in their usual files for every role that reads
   * them.
   */
  protected abstract void createCluster(Map<String, String> properties) throws Exception;

  /** A new connection to it, with {@link #HINTS}. */
  protected abstract Target open();

  /**
   * Its configuration, in a form that is equal exactly when nothing has changed; version numbers
   * and holds aside.
   */
  protected abstract Object content();

  /**
   * Somebody else changes a property that {@link #createCluster} set, in the place where it now is.
   */
  protected abstract void editBehindOurBack(String key, String value);

  /** Makes the step with this number, counted from now and from 1, fail. */
  protected abstract void failAt(int step) throws Exception;

  /** Ends the failure, and says whether that step was reached. */
  protected abstract boolean mend() throws Exception;

  private void createBrokenCluster() throws Exception {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put(CLASSPATH, "$HADOOP_CONF_DIR,/opt/hadoop/lib/*");
    properties.put(WHITELIST, "JAVA_HOME, HADOOP_CONF_DIR,HADOOP_MAPRED_HOME");
    properties.put(BYSTANDER, "one");
    properties.put("yarn.scheduler.capacity.root.queues", "default");
    properties.put("yarn.scheduler.capacity.root.default.capacity", "1w");
    properties.put(ROOT_ACL, " ");
    createCluster(properties);
  }

  @BeforeEach
  void startBroken() throws Exception {
    createBrokenCluster();
  }

  private PlanApplier applier(Target target) {
    return new PlanApplier(target, new Journal(stateDir, target.id()), RuleSet.builtIn());
  }

  protected final Plan fix(Settings settings) {
    try (Target target = open();
        Target.Lock lock = target.lock()) {
      Plan plan = Planner.forFix(target.read(), settings, false);
      if (!plan.isEmpty()) {
        applier(target).apply(plan, Run.Action.FIX);
      }
      return plan;
    }
  }

  protected final void undo() {
    try (Target target = open();
        Target.Lock lock = target.lock()) {
      applier(target).undo(applier(target).undoable(null));
    }
  }

  /** What each view of the role reads. */
  protected final List<String> read(Role role, String key) {
    try (Target target = open()) {
      return target.read().cluster().views(role).stream()
          .map(view -> view.get(key))
          .distinct()
          .toList();
    }
  }

  private void assertHeadlineEditsArrived() {
    assertThat(read(Role.CLIENT, CLASSPATH)).containsExactly("/etc/hadoop/conf/,/opt/hadoop/lib/*");
    assertThat(read(Role.NODEMANAGER, WHITELIST))
        .containsExactly("JAVA_HOME,HADOOP_CONF_DIR,HADOOP_MAPRED_HOME,HADOOP_HOME,PATH,LANG,TZ");
    assertThat(read(Role.CLIENT, JOB_ACLS)).containsExactly("true");
    assertThat(read(Role.HISTORYSERVER, JOB_ACLS)).containsExactly("true");
    assertThat(read(Role.RESOURCEMANAGER, FLEXIBLE)).containsExactly("true");
  }

  @Test
  void planningWritesNothing() {
    Object before = content();
    try (Target target = open()) {
      assertThat(Planner.forFix(target.read(), HEADLINE, false).isEmpty()).isFalse();
    }
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void fixReachesEachReaderAndKeepsTheRest() {
    fix(HEADLINE);
    assertHeadlineEditsArrived();
    assertThat(read(Role.RESOURCEMANAGER, ROOT_ACL)).containsExactly(" ");
    assertThat(read(Role.NODEMANAGER, BYSTANDER)).containsExactly("one");
  }

  @Test
  void secondFixChangesNothing() {
    fix(HEADLINE);
    Object fixed = content();
    assertThat(fix(HEADLINE).isEmpty()).isTrue();
    assertThat(content()).isEqualTo(fixed);
  }

  @Test
  void undoRestoresEverythingAndUnsetsWhatWasUnset() {
    Object before = content();
    fix(HEADLINE);
    undo();
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void undoKeepsLaterEdits() {
    fix(HEADLINE);
    editBehindOurBack(BYSTANDER, "two");
    undo();
    assertThat(read(Role.NODEMANAGER, BYSTANDER)).containsExactly("two");
    assertThat(read(Role.CLIENT, CLASSPATH)).containsExactly("$HADOOP_CONF_DIR,/opt/hadoop/lib/*");
  }

  @Test
  void undoRefusesOnConflict() {
    fix(HEADLINE);
    editBehindOurBack(CLASSPATH, "/somebody/elses/*");
    Object before = content();
    assertThatThrownBy(this::undo)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("was changed after the fix");
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void editBetweenPlanAndWriteIsNoticed() {
    try (Target target = open();
        Target.Lock lock = target.lock()) {
      Plan plan = Planner.forFix(target.read(), HEADLINE, false);
      editBehindOurBack(WHITELIST, "JAVA_HOME,THEIRS");
      Object theirs = content();
      assertThatThrownBy(() -> applier(target).apply(plan, Run.Action.FIX))
          .isInstanceOf(Refusal.class);
      assertThat(content()).isEqualTo(theirs);
    }
  }

  @Test
  void secondRunIsLockedOut() {
    try (Target first = open();
        Target second = open();
        Target.Lock lock = first.lock()) {
      assertThatThrownBy(second::lock)
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("another yarnmend run");
    }
  }

  @Test
  void valuesStayText() {
    Object before = content();
    fix(Settings.DEFAULTS.with(Setting.SET, "yarn-site:example.text=" + AWKWARD));
    assertThat(read(Role.RESOURCEMANAGER, "example.text")).containsExactly(AWKWARD);
    undo();
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void failureAtAnyStepEndsAppliedUntouchedOrUndoable() throws Exception {
    int step = 0;
    boolean reached = true;
    while (reached) {
      step++;
      createBrokenCluster();
      Object before = content();
      failAt(step);
      Refusal failure = null;
      try {
        fix(HEADLINE);
      } catch (Refusal e) {
        failure = e;
      }
      reached = mend();
      if (failure == null) {
        assertHeadlineEditsArrived();
      } else if (!content().equals(before)) {
        assertThat(failure).as("step %d", step).hasMessageContaining("undo");
      }
      if (!content().equals(before)) {
        undo();
      }
      assertThat(content()).as("step %d", step).isEqualTo(before);
    }
    assertThat(step).as("steps at which a failure could be injected").isGreaterThan(2);
  }
}
