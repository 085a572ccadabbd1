package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.address.AddressRules.HOSTNAME;
import static dev.yarnmend.rules.address.AddressRules.RM;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class HaWebAddressMissing extends Rule {
  HaWebAddressMissing() {
    super(
        "ha-web-address-missing",
        Scope.of(Role.CLIENT, Role.NODEMANAGER).needingWholeConfiguration());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!view.getBoolean(Deployment.HA, false)) {
      return;
    }
    boolean https = Deployment.usesHttps(view);
    String stem = RM + (https ? "webapp.https.address." : "webapp.address.");
    for (String id : view.getList(Deployment.RM_IDS)) {
      String host =
          view.entry(stem + id) == null && Deployment.knows(context, view, stem + id)
              ? view.raw(HOSTNAME + "." + id)
              : null;
      if (host != null) {
        String own = context.viewOrOwn(Role.RESOURCEMANAGER).raw(stem + id);
        context
            .warning(
                stem + id,
                "ResourceManager "
                    + id
                    + " has no web address, so a MapReduce application master can fail as it sets"
                    + " up its web filter")
            .relatedTo(HOSTNAME + "." + id)
            .fix(
                Fix.safe(
                    "Write out the address at which it serves",
                    view.set(
                        stem + id, own != null ? own : host.trim() + (https ? ":8090" : ":8088"))));
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("With ResourceManager HA, an id has a host name but no web address.")
        .why(
            "A ResourceManager derives its own web address from the host name. The application"
                + " master's web filter does not: it looks up each id's address, gets none, and the"
                + " job can fail with a `NullPointerException`.")
        .symptom("Webapps failed to start. Ignoring for now", "MRClientService.getHttpPort")
        .fix("Safe: it writes out the address that the ResourceManager already uses.")
        .source("Public reports; Hadoop's `AmFilterInitializer`.")
        .example(
            Example.of(Deployment.HA, "true")
                .with(Deployment.RM_IDS, "rm1,rm2")
                .with(HOSTNAME + ".rm1", "rm1.example.com")
                .with(HOSTNAME + ".rm2", "rm2.example.com")
                .with(RM + "webapp.address.rm1", "rm1.example.com:8088"))
        .build();
  }
}
