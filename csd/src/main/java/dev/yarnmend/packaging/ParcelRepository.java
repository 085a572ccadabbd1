package dev.yarnmend.packaging;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Makes a folder a parcel repository: each parcel under every system's name, with its manifest. */
public final class ParcelRepository {
  /** Cloudera Manager offers a cluster only the parcels named for its system. */
  private static final List<String> SYSTEMS =
      List.of(
          "el7", "el8", "el9", "sles12", "sles15", "xenial", "bionic", "focal", "jammy", "noble");

  private ParcelRepository() {}

  /** Takes the folder of archives, the repository, the version and the time of the release. */
  public static void main(String[] arguments) throws IOException {
    Path repository = Path.of(arguments[1]);
    String version = arguments[2];
    ObjectNode manifest =
        Json.object().put("lastUpdated", Instant.parse(arguments[3]).toEpochMilli());
    ArrayNode parcels = manifest.putArray("parcels");
    for (String product : List.of("YARNMEND", "YARNMEND_HOOK")) {
      Path archive = Path.of(arguments[0], product + "-" + version + ".tar.gz");
      String hash = Sums.of("SHA-1", archive);
      for (String system : SYSTEMS) {
        String name = product + "-" + version + "-" + system + ".parcel";
        Files.copy(archive, repository.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(repository.resolve(name + ".sha"), hash + "\n");
        parcels
            .addObject()
            .put("parcelName", name)
            .put("hash", hash)
            .putArray("components")
            .addObject()
            .put("name", product.toLowerCase(Locale.ROOT).replace('_', '-'))
            .put("version", version)
            .put("pkg_version", version);
      }
    }
    Files.writeString(repository.resolve("manifest.json"), Json.write(manifest));
  }
}
