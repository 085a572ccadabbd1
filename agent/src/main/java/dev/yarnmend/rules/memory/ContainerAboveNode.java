package dev.yarnmend.rules.memory;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;
import java.util.Objects;
import java.util.function.Supplier;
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
    Largest largest = context.derivedFrom(Role.NODEMANAGER, Largest.class, new Largest(context));
    // The finding belongs to the largest nodes.
    Long memory =
        Objects.equals(largest.memory, Deployment.nodeMemoryMb(node)) ? largest.memory : null;
    Long cores = Objects.equals(largest.cores, Deployment.nodeCores(node)) ? largest.cores : null;
    if (!Deployment.isDaemons(context)
        || !(Deployment.runsMapReduce(client)
            || !Deployment.knows(context, client, Deployment.FRAMEWORK))) {
      return;
    }
    for (Container container : Container.values()) {
      check(
          context,
          client,
          container,
          container.sizeKey(client),
          container.memoryMb(client),
          MemoryRules.NODE_MEMORY,
          memory,
          " MB");
      if (countsCores(server)) {
        check(
            context,
            client,
            container,
            container.coresKey,
            Values.whole(client, container.coresKey),
            MemoryRules.NODE_CORES,
            cores,
            " vcores");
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
              MemoryRules.NODE_MEMORY,
              "the only node offers "
                  + Deployment.nodeMemoryMb(node)
                  + " MB, too little for an application master of "
                  + master
                  + " and a map task of "
                  + map
                  + " together, so jobs hang")
          .relatedTo(Container.MASTER.memoryKey, Container.MAP.memoryKey)
          .fix(Fix.manual("Offer more memory, or make the containers smaller"));
    }
  }

  /** The Capacity Scheduler rounds a request up to a multiple of its minimum. */
  private static @Nullable Long granted(View server, @Nullable Long asked) {
    Long step = Values.whole(server, "yarn.scheduler.minimum-allocation-mb");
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
  private static final class Largest implements Supplier<Largest> {
    private final Context context;
    @Nullable Long memory = 0L;
    @Nullable Long cores = 0L;

    Largest(Context context) {
      this.context = context;
    }

    @Override
    public Largest get() {
      for (View node : context.viewsOf(Role.NODEMANAGER)) {
        memory =
            larger(
                memory,
                MemoryRules.knows(context, node, MemoryRules.NODE_MEMORY)
                    ? Deployment.nodeMemoryMb(node)
                    : null);
        cores =
            larger(
                cores,
                MemoryRules.knows(context, node, MemoryRules.NODE_CORES)
                    ? Deployment.nodeCores(node)
                    : null);
      }
      return this;
    }

    private static @Nullable Long larger(@Nullable Long one, @Nullable Long other) {
      return one == null || other == null ? null : Long.valueOf(Math.max(one, other));
    }
  }

  private static void check(
      Context context,
      View client,
      Container container,
      String key,
      @Nullable Long asked,
      String nodeKey,
      @Nullable Long offered,
      String unit) {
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
              nodeKey,
              "a MapReduce "
                  + container.label
                  + " asks for "
                  + asked
                  + unit
                  + ", but "
                  + (seesAll ? "no node offers more than " : "this node offers ")
                  + offered
                  + ", so it cannot be placed")
          .subject(container.label)
          .relatedTo(key)
          .fix(Fix.manual("Raise " + nodeKey + " or lower " + key));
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
        .example(Example.of(Deployment.FRAMEWORK, "yarn").with(MemoryRules.NODE_MEMORY, "1024"))
        .build();
  }
}
