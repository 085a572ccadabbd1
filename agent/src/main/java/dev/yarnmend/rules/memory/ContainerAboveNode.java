package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Role;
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
import java.util.EnumSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class ContainerAboveNode extends Rule {
  ContainerAboveNode() {
    super("container-above-node", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    context.forEach(
        Role.CLIENT,
        client -> context.forEach(Role.RESOURCEMANAGER, server -> check(context, client, server)));
  }

  private static void check(Context context, View client, View server) {
    View node = context.view();
    Largest largest =
        context.derivedFrom(Role.NODEMANAGER, Largest.class, () -> new Largest(context));
    // The finding belongs to the largest nodes.
    Long memory =
        Objects.equals(largest.memory, Deployment.nodeMemoryMb(node)) ? largest.memory : null;
    Long cores = Objects.equals(largest.cores, Deployment.nodeCores(node)) ? largest.cores : null;
    if (!Deployment.isDaemons(context) || !MemoryRules.submitsJobs(context, client)) {
      return;
    }
    for (Container container : Container.values()) {
      for (Resource resource :
          countsCores(server) ? EnumSet.allOf(Resource.class) : EnumSet.of(Resource.MEMORY)) {
        check(context, client, container, resource, resource == Resource.MEMORY ? memory : cores);
      }
    }
    Long master = granted(server, Container.MASTER.memoryMb(client));
    Long map = granted(server, Container.MAP.memoryMb(client));
    Integer count = context.facts().nodeManagers();
    boolean alone =
        count != null ? count == 1 : Deployment.hostsOf(context, Role.NODEMANAGER).size() == 1;
    Long asked = Container.MASTER.memoryMb(client);
    boolean masterFits = asked != null && memory != null && asked <= memory;
    if (alone
        && masterFits
        && memory != null
        && master != null
        && map != null
        && master + map > memory
        && !context.facts().fragment()
        && !client.getBoolean("mapreduce.job.ubertask.enable", false)) {
      context
          .error(
              Keys.NODE_MEMORY,
              String.format(
                  "the only node offers %s MB, too little for an application master of %s and a map"
                      + " task of %s together, so jobs hang",
                  Deployment.nodeMemoryMb(node), master, map))
          .relatedTo(Container.MASTER.memoryKey, Container.MAP.memoryKey)
          .manualFix("Offer more memory, or make the containers smaller");
    }
  }

  /** The Capacity Scheduler rounds a request up to a multiple of its minimum. */
  private static @Nullable Long granted(View server, @Nullable Long asked) {
    Long step = Values.whole(server, Keys.MINIMUM_MB);
    boolean rounds =
        server.role() == Role.RESOURCEMANAGER
            && Deployment.usesScheduler(server, "CapacityScheduler");
    return asked == null || step == null || step <= 0 || !rounds
        ? asked
        : Long.valueOf((asked + step - 1) / step * step);
  }

  private static boolean countsCores(View server) {
    return String.valueOf(
                server
                    .layer(ConfigFile.CAPACITY_SCHEDULER)
                    .raw("yarn.scheduler.capacity.resource-calculator"))
            .contains("Dominant")
        || Deployment.usesScheduler(server, "FairScheduler");
  }

  /** The most that any node offers, worked out once; null where some node's is not known. */
  private static final class Largest {

    @Nullable Long memory = 0L;
    @Nullable Long cores = 0L;

    Largest(Context context) {

      for (View node : context.viewsOf(Role.NODEMANAGER)) {
        memory = larger(memory, Resource.MEMORY.knownOffer(context, node));
        cores = larger(cores, Resource.CORES.knownOffer(context, node));
      }
    }

    private static @Nullable Long larger(@Nullable Long one, @Nullable Long other) {
      return one == null || other == null ? null : Long.valueOf(Math.max(one, other));
    }
  }

  private static void check(
      Context context,
      View client,
      Container container,
      Resource resource,
      @Nullable Long offered) {
    String key = resource.requestKey(container, client);
    Long asked = resource.request(container, client);
    if (asked != null
        && offered != null
        && offered > 0
        && asked > offered
        && MemoryRules.knows(context, client, key)) {
      // One worker's own folder does not show the others, which may be larger.
      boolean seesAll = !context.viewsOf(Role.RESOURCEMANAGER).isEmpty();
      context
          .report(
              seesAll ? Severity.ERROR : Severity.WARNING,
              resource.nodeKey,
              "a MapReduce "
                  + container.label
                  + " asks for "
                  + asked
                  + resource.unit
                  + ", but "
                  + (seesAll ? "no node offers more than " : "this node offers ")
                  + offered
                  + ", so it cannot be placed")
          .subject(container.label)
          .relatedTo(key)
          .manualFix("Raise " + resource.nodeKey + " or lower " + key);
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A MapReduce application master or task is larger than every node.")
        .why(
            "The ResourceManager lowers its maximum allocation to the largest node, so the job is"
                + " refused or stays in ACCEPTED. Cores count only under the Fair Scheduler or the"
                + " dominant resource calculator. A lone node, as a manager or `--nodemanagers 1`"
                + " shows it, must hold the master and a task together.")
        .symptom(
            "Invalid resource request",
            "waiting for AM container to be allocated, launched and register with RM")
        .fix("Manual: either size could give way.")
        .source("Public reports.")
        .shownBy(Example.of(Deployment.FRAMEWORK, "yarn").with(Keys.NODE_MEMORY, "1024"));
  }
}
