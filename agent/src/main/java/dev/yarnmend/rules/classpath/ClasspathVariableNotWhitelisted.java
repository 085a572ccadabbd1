package dev.yarnmend.rules.classpath;

import dev.yarnmend.cluster.Facts;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

final class ClasspathVariableNotWhitelisted extends Rule {
  private static final String MAPRED_HOME = "HADOOP_MAPRED_HOME";

  ClasspathVariableNotWhitelisted() {
    super("classpath-variable-not-whitelisted", Scope.of(Role.NODEMANAGER).onHadoop3());
  }

  @Override
  protected void check(Context context) {
    ContainerEnvironment environment = new ContainerEnvironment(context.view(), context.cluster());
    List<View> clients = context.cluster().views(Role.CLIENT);
    Set<String> names = new LinkedHashSet<>();
    Set<String> keys = new LinkedHashSet<>();
    for (View client : clients.isEmpty() ? Collections.singletonList(context.view()) : clients) {
      for (Classpath classpath : Classpath.inUse(client)) {
        if (context.facts().fragment() && !client.isSet(classpath.key())) {
          context.notChecked("the target is only part of a configuration");
          continue;
        }
        for (ClasspathEntry entry : classpath.expandedEntries()) {
          for (String name : entry.variables(context.facts())) {
            if (environment.blocks(name)
                && !environment.lists(name)
                && !isSupplied(name, client, context.facts())) {
              names.add(name);
              keys.add(classpath.key());
            }
          }
        }
      }
    }
    if (!names.isEmpty()) {
      context
          .errorIfVersionKnown(
              ContainerEnvironment.WHITELIST,
              Lists.prose(keys)
                  + (keys.size() == 1 ? " uses $" : " use $")
                  + String.join(", $", names)
                  + ", which the NodeManager keeps from containers, so those entries lead nowhere")
          .related(new ArrayList<>(keys))
          .fix(
              Fix.safe(
                  "Add " + Lists.prose(names) + " to the whitelist",
                  environment.whitelisting(names)));
    }
  }

  private static boolean isSupplied(String name, View client, Facts facts) {
    if (ContainerEnvironment.isPerContainer(name) || isSetByJobs(name, client)) {
      return true;
    }
    // Cloudera's stock classpath has the variable, and its jobs get their jars from the framework
    // archive.
    return name.equals(MAPRED_HOME)
        && (facts.distribution().isCloudera()
            || Classpath.inUse(client).stream()
                .flatMap(classpath -> classpath.expandedEntries().stream())
                .anyMatch(
                    entry ->
                        entry.runsCommand()
                            || (!entry.text().contains(MAPRED_HOME)
                                && entry.text().toLowerCase(Locale.ROOT).contains("mapred"))));
  }

  private static boolean isSetByJobs(String name, View client) {
    return sets(client, name, "yarn.app.mapreduce.am.env", "yarn.app.mapreduce.am.admin.user.env")
        && sets(client, name, "mapreduce.map.env", "mapred.child.env", "mapreduce.admin.user.env")
        && sets(
            client, name, "mapreduce.reduce.env", "mapred.child.env", "mapreduce.admin.user.env");
  }

  private static boolean sets(View client, String name, String... keys) {
    return Arrays.stream(keys)
        .anyMatch(
            key ->
                ContainerEnvironment.assigned(client.get(key, ""), name) != null
                    || client.isSet(key + "." + name));
  }

  @Override
  public Doc doc() {
    return Doc.of("A classpath uses a variable that is not on the NodeManager's whitelist.")
        .why(
            "Hadoop 3 passes only whitelisted variables to containers, so `$NAME/lib/*` becomes"
                + " `/lib/*`. MapReduce's built-in classpath uses `HADOOP_MAPRED_HOME`, which is on"
                + " no default whitelist. A variable that `admin-env` or the jobs' own environment"
                + " settings supply is not reported.")
        .symptom(
            ClasspathRules.NO_MASTER,
            "Please check whether your etc/hadoop/mapred-site.xml contains the below configuration")
        .fix(
            "Safe: the name is added to the whitelist in force. An application's own value still"
                + " wins.")
        .source("Seen on Hadoop 3.1.1 to 3.5.0.")
        .example(Example.of("mapreduce.framework.name", "yarn").option("hadoop", "3.4.3"))
        .build();
  }
}
