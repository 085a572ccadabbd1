package dev.yarnmend.connector.ambari;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.config.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class JinjaTest {
  private final Jinja jinja =
      new Jinja(
          new Configs(
              Map.of(
                  Place.byDefault("yarn-env"),
                  Config.of("", Json.object().put("content", "{{ yarn_log_dir }}"), Json.object())),
              List.of()));

  @Test
  void keepsTheValuesOwnTagsAndTheStacksVariables() {
    String stored = "{% if x %}{{ a|join(',') }}{% endif %}";

    assertThat(jinja.quote(stored + ",{{hadoop_home}},{{yarn_log_dir}}", stored))
        .isEqualTo(stored + ",{{hadoop_home}},{{yarn_log_dir}}");
  }

  @Test
  void quotesWhatAmbariWouldSwallowOrRun() {
    assertThat(jinja.quote("{{PWD}}/* {{unknown}} {{ 7*7 }} {#", ""))
        .isEqualTo("{{ '{{' }}PWD}}/* {{ '{{' }}unknown}} {{ '{{' }} 7*7 }} {{ '{#' }}");
  }

  @Test
  void quotedVariableStaysQuotedThroughAnotherEdit() {
    String stored = "{{ '{{' }}hadoop_home}}";

    assertThat(jinja.quote(Jinja.unquote(stored) + ",b", stored)).isEqualTo(stored + ",b");
  }

  @Property(seed = "3")
  void anyTextReadsBackAndOpensNoTagOfItsOwn(
      @ForAll @Chars({'{', '}', '%', '#', '\'', ' ', 'a', '\n'}) @StringLength(max = 24)
          String text) {
    String stored = jinja.quote(text, "");

    assertThat(Jinja.unquote(stored)).isEqualTo(text);
    assertThat(stored.replaceAll("\\{\\{ '\\{[{%#]' }}", "_")).doesNotContain("{{", "{%", "{#");
  }
}
