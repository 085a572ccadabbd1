package dev.yarnmend.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.report.RulePage;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Generated;
import dev.yarnmend.testing.Project;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RulePagesTest {
  static Stream<String> ids() {
    return Rules.all().stream().map(Rule::id);
  }

  @ParameterizedTest
  @MethodSource("ids")
  void exampleShowsTheFaultAndThePageIsCurrent(String id) {
    Rule rule = Rules.named(List.of(id), Setting.RULE).get(0);
    assertThat(RulePage.findingsOf(rule)).isNotEmpty();
    Generated.assertCurrent("docs/rules/" + id + ".md", RulePage.of(rule));
  }

  @Test
  void everyPageHasARule() {
    assertThat(ids()).doesNotHaveDuplicates();
    assertThat(Folders.content(Project.ROOT.resolve("docs/rules")).keySet())
        .isSubsetOf(ids().map(id -> id + ".md").toList());
  }
}
