package dev.yarnmend.rules.node;

import static dev.yarnmend.rules.node.NodeRules.SERVICES;
import static dev.yarnmend.rules.node.NodeRules.SHUFFLE;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;
import java.util.Collections;
import java.util.List;

final class ShuffleServiceMissing extends Rule {
  ShuffleServiceMissing() {
    super("shuffle-service-missing", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    View client = context.viewOrOwn(Role.CLIENT);
    if (!Deployment.runsMapReduce(client)
        || !Deployment.knows(context, view, SERVICES)
        || view.getBoolean(SERVICES + ".manifest.enabled", false)) {
      return;
    }
    List<String> services = view.getList(SERVICES);
    for (String service : services) {
      // An invalid name has its own rule, and a job may name another provider.
      boolean handled =
          AuxServiceNameInvalid.meansShuffle(service) && !NodeRules.isServiceName(service);
      if (service.equals(SHUFFLE)
          || handled
          || Values.isUnfilled(service)
          || client.getList("mapreduce.job.shuffle.provider.services").contains(service)) {
        return;
      }
    }
    boolean certain = Deployment.isDaemons(context);
    String raw = view.raw(SERVICES);
    Finding.Builder finding =
        context
            .report(
                certain ? Severity.ERROR : Severity.WARNING,
                SERVICES,
                "the NodeManager runs no "
                    + SHUFFLE
                    + " service, so it refuses every MapReduce task")
            .relatedTo(Deployment.FRAMEWORK);
    if (!certain) {
      finding.note("If only clients read this folder, say so with --role client");
    }
    for (String service : services) {
      if (AuxServiceNameInvalid.meansShuffle(service) && raw != null && raw.contains(service)) {
        finding
            .subject(service)
            .fix(
                Fix.unsafe(
                    "Rename " + service,
                    "whatever asks for the service by its present name would no longer find it",
                    view.set(SERVICES, raw.replace(service, SHUFFLE))));
        return;
      }
    }
    boolean portTaken = false;
    for (String service : services) {
      portTaken |=
          view.get(NodeRules.classKey(service), "")
              .trim()
              .equals("org.apache.hadoop.mapred.ShuffleHandler");
    }
    finding.fix(
        portTaken
            ? Fix.manual("Rename the service that has MapReduce's ShuffleHandler to " + SHUFFLE)
            : Fix.of(
                certain ? Safety.SAFE : Safety.UNSAFE,
                "Add " + SHUFFLE,
                "nothing shows that a NodeManager reads this folder",
                Collections.singletonList(
                    view.set(
                        SERVICES,
                        Lists.append(
                            raw == null ? "" : raw.trim(), Collections.singleton(SHUFFLE))))));
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "Jobs run on YARN, but `yarn.nodemanager.aux-services` lacks `mapreduce_shuffle`.")
        .why(
            "Every task's container asks for the service, whether or not the job has reducers. A"
                + " client's files lack it by design, so it is only a warning in a folder with no"
                + " NodeManager setting at all.")
        .symptom("The auxService:mapreduce_shuffle does not exist")
        .fix(
            "Safe: the service is added, and Hadoop has its class by default. Unsafe where a"
                + " misspelt name is replaced, or the folder may be a client's.")
        .source("Public reports. The fix is proven with a real job.")
        .example(Example.of(Deployment.FRAMEWORK, "yarn").option("role", "nodemanager"))
        .build();
  }
}
