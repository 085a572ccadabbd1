package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;

final class ContainerAboveMaximum extends Rule {
  ContainerAboveMaximum() {
    super("container-above-maximum", Scope.clientOrDaemonCopy());
  }

  @Override
  protected void check(Context context) {
    if (MemoryRules.submitsJobs(context, context.view())) {
      context.forEach(Role.RESOURCEMANAGER, server -> check(context, server));
    }
  }

  private static void check(Context context, View server) {
    for (Container container : Container.values()) {
      for (Resource resource : Resource.values()) {
        check(context, server, container, resource);
      }
    }
  }

  private static void check(Context context, View server, Container container, Resource resource) {
    View view = context.view();
    String key = resource.requestKey(container, view);
    Long asked = resource.request(container, view);

    String limitKey = limitKey(context, server, "maximum-allocation-" + resource.suffix);
    Long limit = Values.whole(server, limitKey);
    boolean limitKnown = MemoryRules.knowsLimit(context, server, limitKey);
    if (asked == null
        || limit == null
        || limit <= 0
        || asked <= limit
        || !limitKnown
        || !MemoryRules.knows(context, view, key)) {
      return;
    }
    boolean blameLimit = !view.isSet(key) && server.isSet(limitKey);
    Entry entry = blameLimit ? server.entry(limitKey) : null;
    String message =
        "a MapReduce "
            + container.label
            + " asks for "
            + asked
            + resource.unit
            + (view.isSet(key) ? "" : " by default")
            + ", above the limit of "
            + limit
            + ", so "
            + (container == Container.MASTER ? "every job is refused" : "the job is killed");
    Severity severity =
        server.isSet(limitKey) || Deployment.isDaemons(context, server)
            ? Severity.ERROR
            : Severity.WARNING;
    (entry != null
            ? context
                .report(severity, entry, message)
                .group(server.group())
                .subject(container.label)
            : context.report(severity, key, message))
        .relatedTo(blameLimit ? key : limitKey)
        .manualFix("Raise " + limitKey + " or lower " + key);
  }

  /** The cap of the jobs' queue or of its nearest parent that has one, else the cluster's. */
  private static String limitKey(Context context, View server, String name) {
    String queue = context.view().get(Keys.JOB_QUEUE, "default").trim();
    String prefix = "yarn.scheduler.capacity.";
    Layer queues = server.layer(ConfigFile.CAPACITY_SCHEDULER);
    if (queues.isReadable()
        && Deployment.usesScheduler(server, "CapacityScheduler")
        && !SchedulerStore.fileIsDead(server)
        && queues.get(prefix + "queue-mappings") == null
        && queues.get(prefix + "mapping-rule-format") == null) {
      for (String path = pathOf(queue, queues);
          path.startsWith("root");
          path = path.substring(0, Math.max(0, path.lastIndexOf('.')))) {
        Long cap = Values.whole(server, prefix + path + "." + name);
        if (cap != null && cap > 0) {
          return prefix + path + "." + name;
        }
      }
    }
    String typed =
        "yarn.resource-types."
            + (name.endsWith("-mb") ? "memory-mb" : "vcores")
            + ".maximum-allocation";
    return server.isSet(typed) ? typed : "yarn.scheduler." + name;
  }

  private static String pathOf(String queue, Layer queues) {
    for (String key : queues.keys()) {
      if (key.startsWith("yarn.scheduler.capacity.root")
          && key.endsWith(".queues")
          && Lists.trimmed(String.valueOf(queues.raw(key))).contains(queue)) {
        return key.substring("yarn.scheduler.capacity.".length(), key.length() - "queues".length())
            + queue;
      }
    }
    return queue;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A MapReduce application master or task asks for more than the cluster's or its queue's"
                + " maximum allocation.")
        .why(
            "The ResourceManager refuses such an application master, and the master kills a job"
                + " whose tasks are too large. The master's default of 1536 MB stands in no file.")
        .symptom(
            "Invalid resource request",
            "capability required is more than the supported max container capability")
        .fix("Manual: either size could give way.")
        .source("Public reports.")
        .shownBy(
            Example.of(Deployment.FRAMEWORK, "yarn")
                .with("yarn.scheduler.maximum-allocation-mb", "1024"));
  }
}
