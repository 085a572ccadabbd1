package dev.yarnmend.rules.log;

import static dev.yarnmend.rules.log.LogRules.URL;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class LogServerUrlMissing extends Rule {
  LogServerUrlMissing() {
    super("log-server-url-missing", Scope.of(Role.NODEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (view.getBoolean(LogRules.AGGREGATION, false)
        && view.layer(ConfigFile.YARN_SITE).get(URL) == null
        && view.get(URL, "").trim().isEmpty()
        && Deployment.knows(context, view, URL)) {
      String page = LogRules.logsPage(context);
      context
          .warning(
              URL,
              "logs are aggregated, but no log server is named, so the log links of finished"
                  + " applications lead to an error")
          .relatedTo(LogRules.AGGREGATION)
          .fix(
              page == null
                  ? Fix.manual(
                      "Run a history server, and set "
                          + URL
                          + " to http://HOST:19888"
                          + LogRules.LOGS_PAGE)
                  : Fix.safe("Point it at the history server", view.set(URL, page)));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("Log aggregation is on, but `yarn.log.server.url` is not set.")
        .why(
            "Once a container's logs are aggregated the NodeManager no longer has them, and it"
                + " redirects to this URL.")
        .symptom(
            "Failed while trying to construct the redirect url to the log server. Log Server url"
                + " may not be configured")
        .fix(
            "Safe where the history server's host is known; scheme and port come from its"
                + " configuration. Otherwise manual.")
        .safeBecause("The URL is used only to redirect a browser that gets an error page today.")
        .source("Public reports.")
        .example(
            Example.of(LogRules.AGGREGATION, "true")
                .with(LogRules.HISTORY, "jhs.example.com:10020"))
        .build();
  }
}
