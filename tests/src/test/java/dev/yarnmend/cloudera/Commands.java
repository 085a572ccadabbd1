package dev.yarnmend.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** The stand-in's commands, which run one after another behind the request that made them. */
public final class Commands implements AutoCloseable {
  private final Map<Integer, ObjectNode> all = new ConcurrentHashMap<>();
  private final ExecutorService worker = Executors.newSingleThreadExecutor();

  /** Adds a command that never ends; the service is null for one of the whole cluster. */
  public synchronized ObjectNode add(String name, String service) {
    ObjectNode command =
        Json.object().put("id", all.size() + 1).put("name", name).put("active", true);
    if (service != null) {
      command
          .putObject("serviceRef")
          .put("clusterName", Estate.CLUSTER)
          .put("serviceName", service);
    }
    all.put(all.size() + 1, command);
    return command;
  }

  /** The role is null for a command of the service. */
  JsonNode run(String name, Estate.Entity role, BooleanSupplier work) {
    ObjectNode command = add(name, Estate.YARN);
    if (role != null) {
      command.putObject("roleRef").put("roleName", role.name);
    }
    worker.execute(
        () -> {
          boolean success = work.getAsBoolean();
          all.put(
              command.get("id").asInt(),
              command
                  .deepCopy()
                  .put("active", false)
                  .put("success", success)
                  .put("resultMessage", success ? "Done." : "Failed to " + name));
        });
    return command;
  }

  JsonNode find(String id) {
    return Optional.ofNullable(all.get(Integer.valueOf(id)))
        .orElseThrow(() -> new Rejection(404, "Command '" + id + "' not found."));
  }

  /**
   * The active commands of a service, or with null of the cluster. Those of roles are in neither
   * list.
   */
  JsonNode active(String service) {
    return Replies.list(
        all.values().stream()
            .filter(command -> command.get("active").asBoolean() && !command.has("roleRef"))
            .filter(
                command ->
                    Objects.equals(
                        service, Json.optional(command.path("serviceRef"), "serviceName"))));
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }
}
