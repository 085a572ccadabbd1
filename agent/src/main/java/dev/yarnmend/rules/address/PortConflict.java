package dev.yarnmend.rules.address;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.Collections;

final class PortConflict extends Rule {

  PortConflict() {
    super("port-conflict", Scope.of(Role.RESOURCEMANAGER, Role.NODEMANAGER, Role.HISTORYSERVER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    String web = Deployment.usesHttps(view) ? "webapp.https.address" : "webapp.address";
    if (view.role() == Role.HISTORYSERVER) {
      boolean https =
          view.get("mapreduce.jobhistory.http.policy", "").equalsIgnoreCase("HTTPS_ONLY");
      check(
          context,
          "",
          Keys.HISTORY,
          "mapreduce.jobhistory.admin.address",
          https ? "mapreduce.jobhistory.webapp.https.address" : Keys.HISTORY_WEB);
    } else if (view.role() == Role.NODEMANAGER) {
      check(
          context,
          "",
          Keys.NM + "address",
          Keys.NM + "localizer.address",
          Keys.NM + web,
          view.get(Keys.NM + "aux-services", "").contains("mapreduce_shuffle")
              ? "mapreduce.shuffle.port"
              : Keys.NM + web);
    } else {
      boolean ha = Deployment.usesHa(view);
      for (String id : ha ? view.getList(Deployment.RM_IDS) : Collections.singletonList("")) {
        check(
            context,
            ha ? "." + id : "",
            Keys.RM + "address",
            Keys.RM + "scheduler.address",
            Keys.RM + "resource-tracker.address",
            Keys.RM + "admin.address",
            Keys.RM + web);
      }
    }
  }

  private static void check(Context context, String suffix, String... keys) {
    View view = context.view();
    for (int i = 1; i < keys.length; i++) {
      for (int j = 0; j < i; j++) {
        String first = keys[j] + suffix;
        String second = keys[i] + suffix;
        if (!first.equals(second)
            && (view.isSet(first) || view.isSet(second))
            && Deployment.knows(context, view, first)
            && Deployment.knows(context, view, second)
            && collide(socket(view, first), socket(view, second))) {
          String blamed = view.isSet(second) ? second : first;
          String other = blamed.equals(first) ? second : first;
          context
              .error(
                  blamed,
                  String.format(
                      "port %s is also that of %s, and only one server can have it",
                      socket(view, blamed).port, other))
              .relatedTo(other)
              .stopsDaemon(true)
              .manualFix("Give one of them another port");
        }
      }
    }
  }

  private static Address socket(View view, String key) {
    return Address.of((key.endsWith(".port") ? "0.0.0.0:" : "") + view.trimmed(key));
  }

  private static boolean collide(Address one, Address other) {
    Long port = Values.whole(one.port);
    return port != null
        && port > 0
        && one.port.equals(other.port)
        && (one.isWildcard() || other.isWildcard() || one.host.equalsIgnoreCase(other.host));
  }

  @Override
  public Doc doc() {
    return Doc.of("Two servers of one daemon have the same port.")
        .why(
            "The second cannot bind, and the daemon exits. It often comes from setting the"
                + " ResourceManager's address to a port that another of its services has by"
                + " default.")
        .symptom(
            "java.net.BindException: Address already in use",
            "java.net.BindException: Problem binding to",
            "java.net.BindException: Port in use")
        .fix("Manual: clients and firewalls depend on the ports.")
        .source("Hadoop's default ports.")
        .shownBy(
            Example.of(AddressRules.HOSTNAME, "rm.example.com")
                .with(Keys.RM + "address", "rm.example.com:8031"));
  }
}
