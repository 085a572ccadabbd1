package dev.yarnmend.target.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.ReadOnlyTarget;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.folder.FolderSnapshot;
import dev.yarnmend.target.http.Login;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens Cloudera's targets. */
public final class ClouderaTargets {
  private ClouderaTargets() {}

  /** Nothing is requested until the target is used. */
  public static ClouderaTarget server(
      String url, @Nullable String cluster, Login login, Hints hints) {
    return new ClouderaTarget(url, cluster, login, hints);
  }

  /** Empty if the JSON is neither a cluster template nor a deployment export. */
  public static Optional<Target> export(
      Path file, JsonNode json, @Nullable String cluster, Hints hints) {
    Optional<JsonNode> template = Templates.find(json);
    if (template.isPresent()) {
      Topology topology =
          topologyOf(Templates.services(template.get()), Collections.emptyMap(), file);
      return Optional.of(
          readOnly(
              file,
              Reading.Kind.TEMPLATE,
              topology,
              Json.optional(template.get(), "cdhVersion"),
              hints));
    }
    if (!json.path("clusters").isArray()) {
      return Optional.empty();
    }
    JsonNode chosen =
        Choice.cluster(
            json.path("clusters"),
            cluster,
            each -> Choice.service(each.path("services"), "YARN").isPresent(),
            file.toString());
    Topology topology =
        topologyOf(chosen.path("services"), Topology.hostNames(json.path("hosts")), file);
    return Optional.of(readOnly(file, Reading.Kind.DEPLOYMENT, topology, releaseOf(chosen), hints));
  }

  /** Exports before API v6 have only the major release, such as CDH5. */
  private static String releaseOf(JsonNode cluster) {
    return cluster.path("fullVersion").asText(cluster.path("version").asText().replace("CDH", ""));
  }

  private static Topology topologyOf(JsonNode services, Map<String, String> hosts, Path file) {
    return new Topology(
        Choice.yarn(services, file.toString()),
        Choice.service(services, "QUEUEMANAGER").orElse(null),
        hosts);
  }

  private static Target readOnly(
      Path file, Reading.Kind kind, Topology topology, @Nullable String release, Hints hints) {
    Reading source =
        new Reading(
            kind,
            topology,
            release,
            hints,
            (read, writes, note, validated) -> {
              throw new Refusal(file + " can only be read");
            });
    for (Owner scope : Owner.values()) {
      for (String place : topology.places(scope)) {
        topology.values.at(place).keySet().forEach(name -> source.parameters.notice(scope, name));
      }
    }
    return new ReadOnlyTarget(
        file,
        kind == Reading.Kind.TEMPLATE
            ? "a Cloudera cluster template"
            : "a Cloudera deployment export",
        new ClouderaSnapshot(source));
  }

  public static Target clientZip(Path file, Hints hints) {
    ClientZip zip = new ClientZip(file);
    Hints client =
        hints.roles() == null ? hints.toBuilder().roles(EnumSet.of(Role.CLIENT)).build() : hints;
    return new ReadOnlyTarget(
        file,
        "a client configuration zip",
        FolderSnapshot.read(zip.folder(), zip.source(), client));
  }
}
