package dev.yarnmend.target.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.cloudera.ClouderaTargets}.
 *
 * @deprecated use that
 */
@Deprecated
public final class ClouderaTargets {
  private ClouderaTargets() {}

  public static ClouderaTarget server(
      String url, @Nullable String cluster, Login login, Hints hints) {
    return new ClouderaTarget(
        dev.yarnmend.connector.cloudera.ClouderaTargets.server(url, cluster, login, hints));
  }

  public static Optional<Target> export(
      Path file, JsonNode json, @Nullable String cluster, Hints hints) {
    return dev.yarnmend.connector.cloudera.ClouderaTargets.export(file, json, cluster, hints);
  }

  public static Target clientZip(Path file, Hints hints) {
    return dev.yarnmend.connector.cloudera.ClouderaTargets.clientZip(file, hints);
  }
}
