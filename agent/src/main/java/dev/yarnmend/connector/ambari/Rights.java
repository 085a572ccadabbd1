package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.http.Http;
import java.util.Optional;

/** What the account may do, as Ambari lists it. */
final class Rights {
  static final String MODIFY_CONFIGS = "SERVICE.MODIFY_CONFIGS";
  static final String MANAGE_CONFIG_GROUPS = "SERVICE.MANAGE_CONFIG_GROUPS";
  static final String RUN_CUSTOM_COMMAND = "SERVICE.RUN_CUSTOM_COMMAND";

  private Rights() {}

  /** Refuses if the right is missing. Under Kerberos we cannot ask, so Ambari refuses later. */
  static void require(Api api, String right) {
    String user = api.user();
    Optional<JsonNode> list =
        user == null
            ? Optional.empty()
            : api.find("/users/" + Http.encode(user) + "/authorizations?fields=*");
    if (!list.isPresent()) {
      return;
    }
    for (JsonNode item : list.get().path("items")) {
      JsonNode granted = item.path("AuthorizationInfo");
      if (granted.path("authorization_id").asText().equals(right)
          && (!granted.hasNonNull("cluster_name")
              || granted.path("cluster_name").asText().equals(api.cluster()))) {
        return;
      }
    }
    // A misspelt cluster name also has no rights; this read fails with the better message.
    api.get("?fields=Clusters/version");
    throw Refusal.denied(
        "the account "
            + user
            + " lacks the right "
            + right
            + " on the cluster "
            + api.cluster()
            + "; give it the role Service Administrator");
  }
}
