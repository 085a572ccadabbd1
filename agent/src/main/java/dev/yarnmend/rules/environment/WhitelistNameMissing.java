package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.settings.Setting;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

final class WhitelistNameMissing extends Rule {
  private static final List<String> AUTO = Arrays.asList("HADOOP_HOME", "PATH", "LANG", "TZ");

  WhitelistNameMissing() {
    super("whitelist-name-missing", Scope.of(Role.NODEMANAGER).servingSetting());
  }

  @Override
  protected void check(Context context) {
    Set<String> wanted = new LinkedHashSet<>();
    for (String name : context.settings().list(Setting.ENV_WHITELIST)) {
      if (!name.equals("auto")) {
        wanted.add(name);
      } else if (context.facts().hadoop().major() >= 3) {
        wanted.addAll(AUTO);
      }
    }
    ContainerEnvironment environment = new ContainerEnvironment(context.view(), context.cluster());
    wanted.removeIf(environment::lists);
    if (!wanted.isEmpty()) {
      boolean asked = !Collections.disjoint(wanted, context.settings().list(Setting.ENV_WHITELIST));
      context
          .report(
              asked ? Severity.WARNING : Severity.NOTE,
              ContainerEnvironment.WHITELIST,
              "the whitelist lacks "
                  + Lists.prose(wanted)
                  + (asked
                      ? ", which env-whitelist asks for"
                      : ", so containers do not get the NodeManager's values"))
          .fix(
              Fix.safe(
                  "Add " + Lists.prose(wanted) + " to the whitelist",
                  environment.whitelisting(wanted)));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("The NodeManager's whitelist lacks a name from the `env-whitelist` setting.")
        .why(
            "On Hadoop 3 a container gets only the whitelisted variables. Apache's default list has"
                + " HADOOP_HOME, PATH, LANG and TZ, but Cloudera's and many hand-written lists do"
                + " not. That is a note under `auto`, and a warning for a name that the operator"
                + " gave.")
        .fix(
            "Safe: the names are added to the list in force for that Hadoop version, since setting"
                + " the key replaces the default. An application's own value still wins.")
        .source("Cloudera's known issues; seen on Hadoop 3.1.1 and 3.4.2.")
        .ticket("OPSAPS-50291")
        .example(
            Example.of(ContainerEnvironment.WHITELIST, "JAVA_HOME,HADOOP_CONF_DIR")
                .option("hadoop", "3.1.1"))
        .build();
  }
}
