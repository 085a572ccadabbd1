package dev.yarnmend.rules.cloudera;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import java.util.Objects;

final class QueueManagerWithoutRestart extends Rule {
  QueueManagerWithoutRestart() {
    super("queue-manager-without-restart", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    Layer parameters = view.layer(ConfigFile.MANAGER);
    for (String key : parameters.keys()) {
      if (key.startsWith("QUEUEMANAGER/")
          && key.endsWith("/process_auto_restart")
          && "false".equalsIgnoreCase(parameters.raw(key))) {
        Entry entry = Objects.requireNonNull(parameters.get(key));
        // Off is the vendor's default for many roles.
        ClouderaRules.report(
                context,
                entry.isDefault() ? Severity.NOTE : Severity.WARNING,
                key,
                key.substring(key.indexOf('/') + 1, key.lastIndexOf('/'))
                    + " is not restarted after a crash, so Queue Manager stays down until someone"
                    + " starts it")
            .fix(
                Fix.unsafe(
                        "Have Cloudera Manager restart it",
                        "a role that keeps crashing is started again and again",
                        view.edit(ConfigFile.MANAGER, key, "true"))
                    .needing(Needs.NOTHING));
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A Queue Manager role has Automatically Restart Process switched off.")
        .why(
            "Data Hub installs it so. Running jobs do not suffer, but nobody can see or change the"
                + " queues until the role is started by hand. It is a note where off is Cloudera"
                + " Manager's default.")
        .fix("Unsafe, since restarting is a matter of policy: the switch is turned on.")
        .source(
            "Cloudera's known issues. The parameter's name is that of other roles; not run against"
                + " a real Cloudera Manager.")
        .ticket("COMPX-3329")
        .shownBy(
            new Example()
                .parameter("QUEUEMANAGER/QUEUEMANAGER_WEBAPP/process_auto_restart", "false"));
  }
}
