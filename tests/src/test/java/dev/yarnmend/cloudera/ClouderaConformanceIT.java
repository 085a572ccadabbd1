package dev.yarnmend.cloudera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.testing.Outside;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the stand-in to Cloudera's own files, which the repository does not hold. */
class ClouderaConformanceIT extends AgainstStandIn {
  private static Map<String, String> catalogue(String scope) {
    Path file =
        Outside.shared(
            "cloudera/samples/cm5.13-yarn-parameters/yarn-"
                + scope.toLowerCase(Locale.ROOT)
                + ".json");
    Map<String, String> defaults = new HashMap<>();
    Json.parse(FileSource.require(file), file.toString())
        .forEach(each -> defaults.put(each.path("name").asText(), Json.optional(each, "value")));
    return defaults;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        KnownParameters.SERVICE,
        "GATEWAY",
        "JOBHISTORY",
        "NODEMANAGER",
        "RESOURCEMANAGER"
      })
  void parametersHaveTheCataloguesScopesAndDefaults(String scope) {
    assertThat(catalogue(scope)).containsAllEntriesOf(KnownParameters.listed().get(scope));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5.13.0", "7.3.2"})
  void restOfTheCatalogueChangesNoFinding(String release) throws IOException {
    Estate whole = Estate.of(release, 6, 2);
    for (String scope : KnownParameters.listed().keySet()) {
      catalogue(scope).forEach(whole.parameters.of(scope)::putIfAbsent);
    }
    start(Estate.of(release, 6, 2));
    var expected = run("check", "--job-acls=on", "--format=json").rules();

    start(whole);

    assertThat(run("check", "--job-acls=on", "--format=json").rules())
        .isNotEmpty()
        .isEqualTo(expected);
  }

  /** Where this is skipped, no other test's exchanges were compared with the description either. */
  @Test
  void exchangeThatDepartsFromTheDescriptionFailsItsTest() throws IOException {
    Outside.shared(Specification.FILE);
    ManagerStandIn misused = new ManagerStandIn(estate);
    misused.serve(Request.of("GET", "/clusters?colour=red", null), ManagerStandIn.READER);

    assertThatThrownBy(misused::close).hasMessageContaining("does not take colour=red");
  }
}
