package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.address.AddressRules.HOSTNAME;

import dev.yarnmend.cluster.Lists;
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
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

final class HaAddressMissing extends Rule {
  HaAddressMissing() {
    super(
        "ha-address-missing",
        Scope.of(Role.CLIENT, Role.NODEMANAGER, Role.RESOURCEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!Deployment.usesHa(view)
        || !Deployment.knows(context, view, Deployment.RM_IDS)
        || Values.isUnfilled(view.get(Deployment.RM_IDS, ""))) {
      return;
    }
    boolean server = view.role() == Role.RESOURCEMANAGER;
    if (view.role() != Role.CLIENT && !Deployment.isDaemons(context)) {
      return;
    }
    List<String> ids = view.getList(Deployment.RM_IDS);
    if (ids.size() < (server ? 2 : 1)) {
      context
          .error(Deployment.RM_IDS, "HA is on, but fewer than two ResourceManagers are listed")
          .relatedTo(Deployment.HA)
          .stopsDaemon(server)
          .manualFix("List an id for each ResourceManager, and give each a " + HOSTNAME + ".ID");
    }
    String own = view.trimmed(Keys.RM + "ha.id");
    if (server && !own.isEmpty() && !Values.isUnfilled(own) && !ids.contains(own)) {
      context
          .error(Keys.RM + "ha.id", "'" + own + "' is not among the ids in " + Deployment.RM_IDS)
          .relatedTo(Deployment.RM_IDS)
          .stopsDaemon(true)
          .manualFix(
              "Use one of the listed ids, or remove the key so that each ResourceManager finds"
                  + " its own");
    }
    for (String id : ids) {
      checkId(context, id, server);
    }
  }

  private static void checkId(Context context, String id, boolean server) {
    View view = context.view();
    List<String> services =
        server
            ? Arrays.asList(
                "",
                "scheduler.",
                "resource-tracker.",
                "admin.",
                Deployment.usesHttps(view) ? "webapp.https." : "webapp.")
            : view.role() == Role.CLIENT
                ? Collections.singletonList("")
                : Arrays.asList("scheduler.", "resource-tracker.");
    List<String> missing = Lists.map(services, service -> Keys.RM + service + "address." + id);
    missing.removeIf(address -> view.entry(address) != null);
    String key = HOSTNAME + "." + id;
    if (missing.isEmpty() || view.entry(key) != null || !Deployment.knows(context, view, key)) {
      return;
    }
    Address given = Address.of(view, Keys.RM + "address." + id);
    given = !given.host.isEmpty() ? given : Address.of(view, Keys.RM + "webapp.address." + id);
    context
        .error(
            key,
            "ResourceManager " + id + " has no host name, and not all of its addresses are given")
        .related(missing)
        .stopsDaemon(view.role() != Role.CLIENT)
        .fix(
            given.host.isEmpty() || given.isWildcard()
                ? Fix.manual("Set " + key + " to its host")
                : Fix.safe(
                    "Take its host from the address that is given", view.set(key, given.host)));
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "ResourceManager HA is on, but there are too few ids, or an id has neither a host name"
                + " nor all its addresses.")
        .why(
            "With HA the keys without an id are not used. Each ResourceManager checks every id's"
                + " addresses as it starts, and clients and NodeManagers need those that they"
                + " dial.")
        .symptom(
            "Invalid configuration! yarn.resourcemanager.hostname.",
            "HA mode requires atleast two RMs",
            "need to contain yarn.resourcemanager.ha.id")
        .fix(
            "Safe where one of the id's addresses gives the host: the others then derive from it,"
                + " on the default ports. Otherwise manual.")
        .safeBecause(
            "Addresses that are written stay as they are, and the host name fills in only"
                + " those at which nothing is reached today.")
        .source("Hadoop's `HAUtil`, 2.7.3 and 3.4.3. The fix is proven against that class.")
        .shownBy(
            Example.of(Deployment.HA, "true")
                .with(Deployment.RM_IDS, "rm1,rm2")
                .with(HOSTNAME + ".rm1", "rm1.example.com")
                .with(Keys.RM + "address.rm2", "rm2.example.com:8032")
                .option("role", "resourcemanager"));
  }
}
