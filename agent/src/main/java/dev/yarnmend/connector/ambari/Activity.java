package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What Ambari is doing that a write or a restart must not cross. */
final class Activity {
  /** Starts the name of each request that we make. */
  static final String OURS = "yarnmend";

  /** Ambari's own filter on the status misses requests, so the newest are listed. */
  private static final int RECENT_REQUESTS = 100;

  private final Api api;

  Activity(Api api) {
    this.api = api;
  }

  static boolean hasEnded(String status) {
    return status.matches("COMPLETED|FAILED|ABORTED|TIMEDOUT|SKIPPED_FAILED");
  }

  /** A paused upgrade reads as aborted, and only its {@code suspended} tells. */
  private Optional<String> upgrade() {
    JsonNode newest =
        api
            .get("/upgrades?fields=Upgrade/request_status,Upgrade/suspended,Upgrade/direction")
            .findValues("Upgrade")
            .stream()
            .max(Comparator.comparingLong(upgrade -> upgrade.path("request_id").asLong()))
            .orElse(null);
    if (newest == null) {
      return Optional.empty();
    }
    String what =
        "a stack "
            + (newest.path("direction").asText().equals("DOWNGRADE") ? "downgrade" : "upgrade");
    if (newest.path("suspended").asBoolean()) {
      return Optional.of(what + " is paused");
    }
    return hasEnded(newest.path("request_status").asText())
        ? Optional.empty()
        : Optional.of(what + " is under way");
  }

  /** A request with a task of YARN or MapReduce that has not ended. */
  private Optional<String> yarnTask(boolean countingOurs) {
    List<JsonNode> requests =
        api.get(
                "/requests?fields=Requests/request_status,Requests/request_context&page_size="
                    + RECENT_REQUESTS
                    + "&to=end")
            .findValues("Requests");
    long newest =
        requests.stream().mapToLong(request -> request.path("id").asLong()).max().orElse(0);
    for (JsonNode request : requests) {
      String name = request.path("request_context").asText();
      String status = request.path("request_status").asText();
      long id = request.path("id").asLong();
      // A request reads as failed from its first failed task on, while others may still run.
      boolean open = !hasEnded(status) || (id == newest && !status.equals("COMPLETED"));
      if (open && (countingOurs || !name.startsWith(OURS)) && touchesYarn(id)) {
        return Optional.of("Ambari's operation " + id + " (" + name + ") is still at work on YARN");
      }
    }
    return Optional.empty();
  }

  private boolean touchesYarn(long request) {
    for (JsonNode task :
        api.get("/requests/" + request + "?fields=tasks/Tasks/status,tasks/Tasks/role")
            .findValues("Tasks")) {
      String role = task.path("role").asText();
      boolean yarns =
          Component.named(role).isPresent()
              || role.matches("APP_TIMELINE_SERVER|TIMELINE_READER|YARN_REGISTRY_DNS");
      if (yarns && !hasEnded(task.path("status").asText())) {
        return true;
      }
    }
    return false;
  }

  /** A restart that is under way misses a new configuration, and yet clears its stale mark. */
  void requireQuiet(boolean countingOurs) {
    Optional<String> obstacle = obstacle(countingOurs);
    if (obstacle.isPresent()) {
      throw Refusal.conflict(obstacle.get() + "; try again when it has ended");
    }
  }

  Optional<String> obstacle(boolean countingOurs) {
    Optional<String> upgrade = upgrade();
    return upgrade.isPresent() ? upgrade : yarnTask(countingOurs);
  }
}
