package dev.yarnmend.ambari;

import dev.yarnmend.ambari.standin.Agents;
import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Instance;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Machines;
import java.nio.file.Path;

/** Agents that run the pack's hooks, render the files and start real daemons from them. */
final class RealAgents implements Agents {
  private final AmbariServer server;
  private final Pack pack;
  private final Machines machines;
  private final Path dir;

  RealAgents(AmbariServer server, Pack pack, Machines machines, Path dir) {
    this.server = server;
    this.pack = pack;
    this.machines = machines;
    this.dir = dir;
  }

  @Override
  public boolean run(String command, Instance instance) {
    Path file =
        pack.write(AgentCommands.of(server, instance.service(), instance.component, instance.host));
    String log = pack.runHooks(command, file);
    if (!log.contains("yarnmend hook: checked")) {
      throw new IllegalStateException("the hook did not run: " + log);
    }
    Path conf = AgentCommands.render(file, dir.resolve("conf-" + instance.host));
    if (command.equals("REFRESHQUEUES")) {
      return machines.refreshQueues(conf).status() == 0;
    }
    if (!instance.isClient()) {
      machines.start(node(instance), conf);
    }
    return true;
  }

  @Override
  public boolean isRunning(Instance instance) {
    return machines.isRunning(node(instance));
  }

  private static Machines.Node node(Instance instance) {
    return new Machines.Node(Role.valueOf(instance.component), instance.host);
  }
}
