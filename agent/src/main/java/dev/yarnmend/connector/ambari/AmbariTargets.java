package dev.yarnmend.connector.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens Ambari's targets. */
@Internal
public final class AmbariTargets {
  private AmbariTargets() {}

  /** Contacts nothing until it is used. Without a name, the cluster is the server's only one. */
  public static Target server(String url, @Nullable String cluster, Login login, Hints hints) {
    return new AmbariTarget(new Api(url, cluster, login), hints);
  }

  /** Empty if the JSON is not a blueprint. */
  public static Optional<Target> blueprint(
      Path file, JsonNode json, @Nullable String cluster, Hints hints) {
    return Blueprint.open(file, json, cluster, hints);
  }
}
