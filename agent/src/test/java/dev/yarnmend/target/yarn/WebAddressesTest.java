package dev.yarnmend.target.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.rules.Example;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebAddressesTest {
  private static final String HA =
      "yarn.resourcemanager.ha.enabled=true yarn.resourcemanager.ha.rm-ids=a,b ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "NODEMANAGER|x=y|http://h:8042",
        "NODEMANAGER|yarn.http.policy=HTTPS_ONLY|https://h:8044",
        "NODEMANAGER|yarn.nodemanager.webapp.address={{host}}:9042|http://h:9042",
        "HISTORYSERVER|yarn.http.policy=HTTPS_ONLY|http://h:19888",
        "HISTORYSERVER|mapreduce.jobhistory.http.policy=HTTPS_ONLY|https://h:19890",
        "RESOURCEMANAGER|" + HA + "yarn.resourcemanager.webapp.address.b=h:9088|http://h:9088",
        "RESOURCEMANAGER|" + HA + "yarn.resourcemanager.webapp.address.b=H:9088|http://h:9088",
        "RESOURCEMANAGER|"
            + HA
            + "yarn.resourcemanager.hostname.b=h"
            + " yarn.resourcemanager.webapp.address=g:1|http://h:8088"
      })
  void takesTheHostFromTheManagerAndTheRestFromTheConfiguration(
      Role role, String properties, String url) {
    Example example = Example.of("yarn.other", "x");
    for (String property : properties.split(" ", -1)) {
      example = example.with(property.split("=", 2)[0], property.split("=", 2)[1]);
    }

    assertThat(WebAddresses.of(Checks.read(example).cluster().views(role).get(0), "h"))
        .isEqualTo(url);
  }
}
