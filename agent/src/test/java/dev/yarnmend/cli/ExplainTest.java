package dev.yarnmend.cli;

import static dev.yarnmend.testing.Result.yarnmend;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Project;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ExplainTest {
  @Test
  void everyTicketOfClouderasPageIsExplainedAndMapped() {
    List<String> tickets =
        Pattern.compile("\\b(COMPX|CDH|OPSAPS|CDPD|YARN)-\\d+")
            .matcher(Folders.read(Outside.shared("background/cloudera-known-issues.txt")))
            .results()
            .map(MatchResult::group)
            .toList();

    assertThat(tickets)
        .hasSize(18)
        .allSatisfy(
            ticket ->
                assertThat(yarnmend("explain", ticket.toLowerCase(Locale.ROOT)).out())
                    .contains(ticket));
    assertThat(Folders.read(Project.ROOT.resolve("docs/known-issues.md"))).contains(tickets);
  }

  @Test
  void propertyHasItsTypeDefaultAndHistory() {
    assertThat(yarnmend("explain", "mapreduce.map.memory.mb").out())
        .contains("type: int\n", "default: 1024 (2.7.3, 2.8.5, 2.10.2)", "file: mapred-site.xml");
    assertThat(yarnmend("explain", "io.sort.mb").out())
        .contains("deprecated: in favour of mapreduce.task.io.sort.mb");
    assertThat(yarnmend("explain", "yarn.acl.enabled").err())
        .contains("did you mean 'yarn.acl.enable'?");
  }

  @Test
  void manualShowsWhatItPrints() {
    assertThat(Folders.read(Project.ROOT.resolve("docs/rules.md")))
        .contains(yarnmend("explain", "yarn.nodemanager.vmem-pmem-ratio").out());
  }
}
