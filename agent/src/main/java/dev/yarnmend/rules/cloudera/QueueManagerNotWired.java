package dev.yarnmend.rules.cloudera;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class QueueManagerNotWired extends Rule {
  private static final String KEY = "queuemanager_service";

  QueueManagerNotWired() {
    super("queue-manager-not-wired", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    Layer parameters = view.layer(ConfigFile.MANAGER);
    String service = parameters.raw(ClouderaRules.QUEUE_MANAGER);
    Entry wired = parameters.get(KEY);
    if (service == null || (wired != null && !wired.hidden())) {
      return;
    }
    if (wired != null) {
      context.notChecked("a template may leave it to Cloudera Manager to wire its services");
      return;
    }
    ClouderaRules.report(
            context,
            Severity.WARNING,
            KEY,
            "the cluster has Queue Manager, but YARN does not depend on it, so it shows no queues"
                + " and its operations fail")
        .relatedTo(SchedulerStore.KEY)
        .unsafeFix(
            "Make YARN depend on " + service,
            "the queues move to ZooKeeper, after which edits to capacity-scheduler.xml no"
                + " longer count; run 'yarnmend queues export' first",
            view.edit(ConfigFile.MANAGER, KEY, service));
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A Queue Manager service exists, but YARN's Queue Manager Service setting does not name"
                + " it.")
        .why(
            "That setting switches on the ZooKeeper store through which Queue Manager works. It is"
                + " missed when Queue Manager is added after YARN. Templates often leave it for"
                + " Cloudera Manager to fill, so they are not judged.")
        .symptom("Configuration change only supported by MutableConfScheduler")
        .fix("Unsafe: YARN is wired to the service, and the queues then live in ZooKeeper.")
        .source(
            "Cloudera's known issues; fixed in Runtime 7.2.17. Not run against a real Cloudera"
                + " Manager.")
        .ticket("COMPX-1445")
        .shownBy(new Example().parameter(ClouderaRules.QUEUE_MANAGER, "queuemanager"));
  }
}
