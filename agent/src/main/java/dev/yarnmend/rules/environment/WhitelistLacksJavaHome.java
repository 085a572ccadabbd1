package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import java.util.Collections;

final class WhitelistLacksJavaHome extends Rule {
  private static final String KEY = ContainerEnvironment.WHITELIST;
  private static final String NAME = "JAVA_HOME";

  WhitelistLacksJavaHome() {
    super("whitelist-lacks-java-home", Scope.of(Role.NODEMANAGER).onHadoop3());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    ContainerEnvironment environment = new ContainerEnvironment(view, context.cluster());
    // After an upgrade this is whitelist-starts-to-matter's finding.
    if (!view.isSet(KEY)
        || context.facts().before() != null
        || environment.lists(NAME)
        || Values.isUnfilled(view.get(KEY, ""))
        || environment.forced(NAME) != null
        || !context.any(
            Role.CLIENT, client -> ContainerEnvironment.setByJobs(client, NAME) == null)) {
      return;
    }
    context
        .warning(
            KEY,
            "the whitelist lacks JAVA_HOME, so containers run /bin/java, which is absent or need"
                + " not be the cluster's Java")
        .variables(Collections.singletonList(NAME))
        .unsafeFix(
            "Add JAVA_HOME to the whitelist",
            "where /bin/java exists, containers change to the NodeManager's Java",
            environment.whitelisting(Collections.singleton(NAME)));
  }

  @Override
  public Doc doc() {
    return Doc.of("The NodeManager's whitelist has been replaced by one without `JAVA_HOME`.")
        .why(
            "Setting the key replaces Hadoop's list. Applications start their containers with"
                + " `$JAVA_HOME/bin/java`, and Hadoop 3 passes on only what is listed.")
        .symptom("/bin/java: No such file or directory")
        .fix("Unsafe, since a worker that has `/bin/java` has been running containers on that.")
        .source("Seen on Hadoop 3.1.1 and 3.4.2.")
        .shownBy(Example.of(KEY, "HADOOP_HOME,PATH,LANG,TZ").option("hadoop", "3.4.3"));
  }
}
