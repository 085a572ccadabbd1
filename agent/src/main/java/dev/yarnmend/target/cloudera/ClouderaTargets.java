package dev.yarnmend.target.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens Cloudera's targets. */
public final class ClouderaTargets {
  private ClouderaTargets() {}

  public static Target server(
      String url, @Nullable String cluster, Login login, Hints hints, Settings settings) {
    throw new Refusal("this build has no Cloudera Manager support");
  }

  /** Empty if the JSON is neither a cluster template nor a deployment export. */
  public static Optional<Target> export(
      Path file, JsonNode json, @Nullable String cluster, Hints hints) {
    return Optional.empty();
  }

  public static Target clientZip(Path file, Hints hints) {
    throw new Refusal("this build has no Cloudera Manager support");
  }
}
