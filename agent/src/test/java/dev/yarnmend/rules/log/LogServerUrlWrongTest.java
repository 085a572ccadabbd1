package dev.yarnmend.rules.log;

import static dev.yarnmend.cluster.Safety.UNSAFE;
import static dev.yarnmend.rules.Severity.WARNING;
import static dev.yarnmend.testing.RuleCase.rule;

import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.testing.RuleCase;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogServerUrlWrongTest {
  private static final String URL = Keys.LOG_SERVER;

  private final RuleCase.Subject rule = rule("log-server-url-wrong");

  private static Example url(String url) {
    return Example.of(LogRules.AGGREGATION, "true").with(Keys.HISTORY, "jhs:10020").with(URL, url);
  }

  @Test
  void urlBecomesTheServersPage() {
    for (String url :
        List.of(
            "jhs:19888/jobhistory/logs",
            "http://jhs:19888",
            "http://0.0.0.0:19888/jobhistory/logs",
            "http://jhs:10020/jobhistory/logs",
            "https://jhs:19888/jobhistory/logs")) {
      rule.on(url(url))
          .finds(WARNING, URL)
          .withFix(UNSAFE)
          .fixesTo(URL, "http://jhs:19888/jobhistory/logs");
    }
  }

  @Test
  void finalSlashAndOtherServersAreLeftAlone() {
    List.of("http://jhs:19888/jobhistory/logs/", "http://ats:8188/applicationhistory/logs")
        .forEach(url -> rule.on(url(url)).findsNothing());
  }
}
