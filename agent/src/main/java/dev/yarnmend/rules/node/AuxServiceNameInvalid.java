package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.node.NodeRules.SHUFFLE;

import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Blanks;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Keys;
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
    return Typos.meant(Blanks.clean(name), Collections.singleton(SHUFFLE)) != null;
  }

  @Override
  protected void check(Context context) {
    if (NodeRules.hasDottedNames(context.facts())) {
      return;
    }
    View view = context.view();
    List<String> services = NodeRules.services(view);
    for (String name : services) {
      if (!NodeRules.isServiceName(name) && !Values.isUnfilled(name)) {
        String raw = view.written(Keys.AUX_SERVICES);
        context
            .error(
                Keys.AUX_SERVICES,
                "'"
                    + name
                    + "' is no valid service name, which has only letters, digits and underscores")
            .subject(name)
            .stopsDaemon(true)
            .fix(
                meansShuffle(name)
                        && Lists.trimmed(raw).contains(name)
                        && !services.contains(SHUFFLE)
                    ? Fix.safeUnless(
                        context.facts().hadoopAssumed() && name.contains(".")
                            ? "the Hadoop version is only assumed, and before 2.2 such a name works"
                            : null,
                        "Call it " + SHUFFLE,
                        view.set(Keys.AUX_SERVICES, Lists.rename(raw, name, SHUFFLE)))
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
        .fix(
            "Safe for MapReduce's shuffle, which has one right name, unless the version "
                + "is only assumed. Otherwise manual. Releases before 2.2 and CDH 4 are left "
                + "alone.")
        .safeBecause(
            "On a release known to be 2.2 or later, the NodeManager does not start with "
                + "this name.")
        .source("Hadoop's `AuxServices`. The fix is proven on a real NodeManager.")
        .shownBy(Example.of(Keys.AUX_SERVICES, "mapreduce.shuffle").option("hadoop", "3.4.3"));
  }
}
