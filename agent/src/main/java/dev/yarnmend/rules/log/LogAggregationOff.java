package dev.yarnmend.rules.log;

import static dev.yarnmend.rules.log.LogRules.AGGREGATION;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;

final class LogAggregationOff extends Rule {
  LogAggregationOff() {
    super("log-aggregation-off", Scope.of(Role.NODEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (view.isSet(AGGREGATION)
        || view.getBoolean(AGGREGATION, false)
        || !Deployment.isDaemons(context)
        || context.isManaged()) {
      return;
    }
    boolean namesServer = view.isSet(Keys.LOG_SERVER);
    if (namesServer || context.any(Role.HISTORYSERVER, server -> server.isSet(Keys.HISTORY))) {
      context
          .report(
              namesServer ? Severity.WARNING : Severity.NOTE,
              AGGREGATION,
              (namesServer ? "a log server is named" : "there is a history server")
                  + ", but logs are not aggregated, so it cannot show them and they soon go from"
                  + " the workers")
          .relatedTo(Keys.LOG_SERVER)
          .fix(
              namesServer
                  ? Fix.unsafe(
                      "Aggregate the logs",
                      "they go to yarn.nodemanager.remote-app-log-dir, which needs space and a"
                          + " retention time",
                      view.set(AGGREGATION, "true"))
                  : Fix.manual(
                      "Set "
                          + AGGREGATION
                          + " to true with a retention time, or to false if that is meant"));
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The cluster has a log server or a history server, but log aggregation was never"
                + " switched on.")
        .why(
            "The history server and `yarn logs` read only aggregated logs. Without them a"
                + " container's logs stay on its worker, for three hours by default. It is a"
                + " warning where `yarn.log.server.url` shows that aggregation was meant, and"
                + " otherwise a note. An explicit `false` is left alone.")
        .symptom(
            "Aggregation is not enabled. Try the nodemanager at",
            "Log aggregation has not completed or is not enabled")
        .fix(
            "Unsafe where a log server is named: aggregation is switched on, and its folder then"
                + " grows. Otherwise manual.")
        .source("Hadoop's `AggregatedLogsBlock`.")
        .shownBy(
            Example.of(Keys.LOG_SERVER, "http://jhs.example.com:19888/jobhistory/logs")
                .option("role", "nodemanager"));
  }
}
