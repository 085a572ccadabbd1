package dev.yarnmend.rules.node;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import java.util.Arrays;
import java.util.List;

final class AdminEnvAppended extends Rule {
  private static final String KEY = ContainerEnvironment.ADMIN_ENV;
  private static final String ARENAS = "MALLOC_ARENA_MAX";

  /** Variables that hold one value and that applications often set. */
  private static final List<String> SINGLE =
      Arrays.asList(
          "TZ", "LANG", "LC_ALL", "LC_CTYPE", "JAVA_HOME", "PYSPARK_PYTHON", "HADOOP_USER_NAME");

  AdminEnvAppended() {
    super("admin-env-appended", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!view.isSet(KEY)) {
      return;
    }
    List<String> names =
        Lists.filter(
            SINGLE, name -> ContainerEnvironment.assigned(view.get(KEY, ""), name) != null);
    boolean dropsArenas =
        !view.get(KEY, "").contains(ARENAS)
            && !view.isSet(KEY + "." + ARENAS)
            && !view.get(ContainerEnvironment.WHITELIST, "").contains(ARENAS)
            && context.hadoop().major() >= 3;
    String dropped =
        String.format(
            "Setting the key drops its default, %s=$%s, which keeps a JVM's virtual memory down",
            ARENAS, ARENAS);
    if (!names.isEmpty()) {
      Finding.Builder finding =
          context
              .warning(
                  KEY,
                  "an application that sets "
                      + Lists.prose(names)
                      + " itself gets both values, joined by a colon")
              .subject(names.get(0))
              .relatedTo(ContainerEnvironment.WHITELIST)
              .manualFix(
                  String.format(
                      "Export %s in yarn-env.sh and whitelist %s instead, so that an application's"
                          + " own value wins",
                      Lists.prose(names), names.size() == 1 ? "it" : "them"));
      if (dropsArenas) {
        finding.note(dropped);
      }
    } else if (dropsArenas && !Values.isUnfilled(view.get(KEY, ""))) {
      context.note(KEY, "s" + dropped.substring(1)).manualFix("Add that entry to the list");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "`yarn.nodemanager.admin-env` sets a variable that is not a path list, or has lost its"
                + " default entry.")
        .why(
            "The NodeManager appends its value to the application's with a colon, so that `TZ`"
                + " becomes `App/Zone:Admin/Zone`. Setting the key also replaces the default that"
                + " passes `MALLOC_ARENA_MAX` on, which alone is a note.")
        .fix("Manual: the cure is in `yarn-env.sh`, which yarnmend does not write.")
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(Example.of(KEY, "TZ=Etc/UTC"));
  }
}
