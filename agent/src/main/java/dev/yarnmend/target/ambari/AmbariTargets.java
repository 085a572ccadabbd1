package dev.yarnmend.target.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.ambari.AmbariTargets}.
 *
 * @deprecated use that
 */
@Deprecated
public final class AmbariTargets {
  private AmbariTargets() {}

  public static Target server(String url, @Nullable String cluster, Login login, Hints hints) {
    return dev.yarnmend.connector.ambari.AmbariTargets.server(url, cluster, login, hints);
  }

  public static Optional<Target> blueprint(
      Path file, JsonNode json, @Nullable String cluster, Hints hints) {
    return dev.yarnmend.connector.ambari.AmbariTargets.blueprint(file, json, cluster, hints);
  }
}
