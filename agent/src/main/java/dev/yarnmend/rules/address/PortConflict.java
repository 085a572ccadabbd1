package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.address.AddressRules.RM;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.Collections;

final class PortConflict extends Rule {
  private static final String NM = "yarn.nodemanager.";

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
          AddressRules.HISTORY,
          "mapreduce.jobhistory.admin.address",
          https ? "mapreduce.jobhistory.webapp.https.address" : AddressRules.HISTORY_WEB);
    } else if (view.role() == Role.NODEMANAGER) {
      check(
          context,
          "",
          NM + "address",
          NM + "localizer.address",
          NM + web,
          view.get(NM + "aux-services", "").contains("mapreduce_shuffle")
              ? "mapreduce.shuffle.port"
              : NM + web);
    } else {
      boolean ha = view.getBoolean(Deployment.HA, false);
      for (String id : ha ? view.getList(Deployment.RM_IDS) : Collections.singletonList("")) {
        check(
            context,
            ha ? "." + id : "",
            RM + "address",
            RM + "scheduler.address",
            RM + "resource-tracker.address",
            RM + "admin.address",
            RM + web);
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
                  "port "
                      + socket(view, blamed).port
                      + " is also that of "
                      + other
                      + ", and only one server can have it")
              .relatedTo(other)
              .stopsDaemon(true)
              .fix(Fix.manual("Give one of them another port"));
        }
      }
    }
  }

  private static Address socket(View view, String key) {
    return Address.of((key.endsWith(".port") ? "0.0.0.0:" : "") + view.get(key, "").trim());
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
        .example(
            Example.of(AddressRules.HOSTNAME, "rm.example.com")
                .with(RM + "address", "rm.example.com:8031"))
        .build();
  }
}
