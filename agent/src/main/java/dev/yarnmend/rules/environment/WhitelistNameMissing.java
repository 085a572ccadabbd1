package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.rules.classpath.Whitelisting;
import dev.yarnmend.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
      } else if (context.hadoop().major() >= 3) {
        wanted.addAll(AUTO);
      }
    }
    ContainerEnvironment environment = new ContainerEnvironment(context.view(), context.cluster());
    wanted.removeIf(environment::lists);
    if (wanted.isEmpty()) {
      return;
    }
    List<String> unasked = new ArrayList<>(wanted);
    boolean asked = unasked.removeAll(context.settings().list(Setting.ENV_WHITELIST));
    Whitelisting whitelisting = new Whitelisting(context);
    Map<String, String> held = whitelisting.holdBack(unasked);
    wanted.removeAll(held.keySet());
    if (!wanted.isEmpty()) {
      report(context, wanted, asked).fix(whitelisting.adding(wanted, null));
    }
    for (Map.Entry<String, String> risk : held.entrySet()) {
      Set<String> name = Collections.singleton(risk.getKey());
      report(context, name, false)
          .subject(risk.getKey())
          .note("To consent, name it in the setting: env-whitelist=auto," + risk.getKey())
          .fix(whitelisting.adding(name, risk.getValue()));
    }
  }

  private static Finding.Builder report(Context context, Set<String> names, boolean asked) {
    return context.report(
        asked ? Severity.WARNING : Severity.NOTE,
        ContainerEnvironment.WHITELIST,
        "the whitelist lacks "
            + Lists.prose(names)
            + (asked
                ? ", which env-whitelist asks for"
                : ", so containers do not get the NodeManager's values"));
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
            "Safe: the names are added to the list in force for that Hadoop version, "
                + "since setting the key replaces the default. Under `auto`, a name to which "
                + "`hadoop-env.sh` or `yarn-env.sh` gives a value of its own is unsafe; naming "
                + "it in the setting is consent.")
        .safeBecause(Whitelisting.SAFE_BECAUSE)
        .source("Cloudera's known issues; seen on Hadoop 3.1.1 and 3.4.2.")
        .ticket("OPSAPS-50291")
        .shownBy(
            Example.of(ContainerEnvironment.WHITELIST, "JAVA_HOME,HADOOP_CONF_DIR")
                .option("hadoop", "3.1.1"));
  }
}
