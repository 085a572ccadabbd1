package dev.yarnmend.rules.log;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

final class LogServerUrlWrong extends Rule {
  LogServerUrlWrong() {
    super("log-server-url-wrong", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    String url = view.isSet(Keys.LOG_SERVER) ? view.trimmed(Keys.LOG_SERVER) : "";
    if (url.isEmpty() || Values.isUnfilled(url) || !view.getBoolean(LogRules.AGGREGATION, false)) {
      return;
    }
    String fault = faultForAll(context, url);
    if (fault != null) {
      String page = LogRules.logsPage(context);
      context
          .warning(
              Keys.LOG_SERVER,
              "the log server's URL "
                  + fault
                  + ", so the log links of finished applications lead nowhere")
          .relatedTo(LogRules.AGGREGATION)
          .fix(
              page == null || page.equals(url)
                  ? Fix.manual("Write it as http://HOST:19888" + LogRules.LOGS_PAGE)
                  : Fix.unsafe(
                      "Point it at the history server",
                      "a proxy may be meant to stand between",
                      view.set(Keys.LOG_SERVER, page)));
    }
  }

  /** The URL need only suit one history server: the one that it names, if it names any. */
  private static @Nullable String faultForAll(Context context, String url) {
    Predicate<View> named =
        server ->
            LogRules.historyWebAddress(server).shortName().equals(Address.of(url).shortName());
    boolean namesOne = context.any(Role.HISTORYSERVER, named);
    Set<String> faults = new TreeSet<>();
    for (View server : context.viewsOrOwn(Role.HISTORYSERVER)) {
      if (!namesOne || named.test(server)) {
        String fault = fault(context, server, url);
        if (fault == null) {
          return null;
        }
        faults.add(fault);
      }
    }
    return faults.iterator().next();
  }

  private static @Nullable String fault(Context context, View server, String url) {
    Address address = Address.of(url);
    if (!url.regionMatches(true, 0, "http://", 0, 7)
        && !url.regionMatches(true, 0, "https://", 0, 8)) {
      return url.startsWith("/") ? null : "has no scheme";
    }
    if (address.isWildcard()) {
      return "names no host";
    }
    if (!address.port.isEmpty() && address.port.equals(Address.of(server, Keys.HISTORY).port)) {
      return "has the history server's RPC port";
    }
    if (!address.port.equals(LogRules.historyWebAddress(server).port)) {
      return null;
    }
    if (!url.endsWith(LogRules.LOGS_PAGE) && !url.endsWith(LogRules.LOGS_PAGE + "/")) {
      return "does not end in " + LogRules.LOGS_PAGE;
    }
    boolean policyKnown =
        server.has(ConfigFile.MAPRED_SITE)
            && Deployment.knows(context, server, "mapreduce.jobhistory.http.policy");
    return policyKnown
            && url.regionMatches(true, 0, "https", 0, 5) != LogRules.historyUsesHttps(server)
        ? "has another scheme than the history server"
        : null;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "`yarn.log.server.url` has no scheme or host, or misses the history server's port,"
                + " scheme or page.")
        .why(
            "The NodeManager sends browsers there as it stands. A URL on another port is taken for"
                + " a proxy or a Timeline Server, and left alone.")
        .fix("Unsafe: it becomes the history server's own page.")
        .source("Hadoop's `ContainerLogsPage` and history server.")
        .shownBy(
            Example.of(LogRules.AGGREGATION, "true")
                .with(Keys.LOG_SERVER, "http://jhs.example.com:19888")
                .with(Keys.HISTORY, "jhs.example.com:10020"));
  }
}
