package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.node.NodeRules.SERVICES;
import static dev.yarnmend.rules.node.NodeRules.SHUFFLE;

import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.Collections;
import java.util.List;

final class AuxServiceNameInvalid extends Rule {
  AuxServiceNameInvalid() {
    super("aux-service-name-invalid", Scope.of(Role.NODEMANAGER));
  }

  static boolean meansShuffle(String name) {
    return Typos.meant(name, Collections.singleton(SHUFFLE)) != null;
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    List<String> services = NodeRules.services(view);
    for (String name : services) {
      if (!NodeRules.isServiceName(name) && !Values.isUnfilled(name)) {
        String raw = String.valueOf(view.raw(SERVICES));
        context
            .error(
                SERVICES,
                "'"
                    + name
                    + "' is no valid service name, which has only letters, digits and underscores")
            .subject(name)
            .stopsDaemon(true)
            .fix(
                meansShuffle(name) && raw.contains(name) && !services.contains(SHUFFLE)
                    ? Fix.safe("Call it " + SHUFFLE, view.set(SERVICES, raw.replace(name, SHUFFLE)))
                    : Fix.manual(
                        "Put commas between the services, and use the name that each one's"
                            + " documentation gives"));
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("An auxiliary service's name has a character that the NodeManager refuses.")
        .why(
            "The NodeManager exits. Guides from before Hadoop 2.2 say `mapreduce.shuffle`, and are"
                + " still copied.")
        .symptom("The valid service name should only contain a-zA-Z0-9_")
        .fix("Safe for MapReduce's shuffle, which has one right name. Otherwise manual.")
        .source("Hadoop's `AuxServices`. The fix is proven on a real NodeManager.")
        .example(Example.of(SERVICES, "mapreduce.shuffle"))
        .build();
  }
}
