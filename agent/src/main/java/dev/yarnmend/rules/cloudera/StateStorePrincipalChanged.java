package dev.yarnmend.rules.cloudera;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Layer;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

final class StateStorePrincipalChanged extends Rule {
  private static final String ACL = Keys.RM + "zk-acl";
  private static final String PRINCIPAL = Keys.RM + "principal";
  private static final String PARAMETER = "kerberos_princ_name";
  private static final String WAYS_OUT =
      "Go back to the old name, or as ZooKeeper's super user either delete the store's znode, which"
          + " forgets every application and token, or reset its ACLs, which keeps them but opens"
          + " the store to everyone until it is locked again";

  StateStorePrincipalChanged() {
    super("state-store-principal-changed", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    Layer parameters = view.layer(ConfigFile.MANAGER);
    boolean recovers =
        parameters.raw(PARAMETER) != null || view.getBoolean(Keys.RM + "recovery.enabled", false);
    boolean inZooKeeper =
        view.get(Keys.RM + "store.class", "").contains("ZKRMStateStore")
            || (!Deployment.knows(context, view, Keys.RM + "store.class")
                && parameters.raw("zookeeper_service") != null);
    if (!recovers || !inZooKeeper) {
      return;
    }
    String managed = parameters.raw(PARAMETER);
    String name = primary(managed != null ? managed : view.get(PRINCIPAL, ""));
    List<String> allowed = allowed(view);
    String store =
        "The store is at "
            + view.get(Keys.RM + "zk-state-store.parent-path", "/rmstore").trim()
            + "; the new principal can neither read nor format it";
    if (!name.isEmpty()
        && !Values.isUnfilled(name)
        && !allowed.isEmpty()
        && !allowed.contains(name)) {
      context
          .warning(
              ACL,
              String.format(
                  "the state store admits only %s, but the ResourceManager logs in as %s, so it may"
                      + " not start",
                  Lists.prose(allowed), name))
          .relatedTo(PRINCIPAL, PARAMETER)
          .note(store)
          .manualFix("Name the principal in the ACL. If the store exists already: " + WAYS_OUT);
    } else if (managed != null && !name.equals("yarn")) {
      ClouderaRules.report(
              context,
              Severity.NOTE,
              PARAMETER,
              "YARN's principal is "
                  + name
                  + " rather than yarn; if it was changed after the first start, the"
                  + " ResourceManager cannot open its state store in ZooKeeper")
          .relatedTo(PRINCIPAL, ACL)
          .note(store)
          .manualFix(WAYS_OUT);
    }
  }

  /** The principals on an ACL that has nothing else. */
  private static List<String> allowed(View view) {
    List<String> names = new ArrayList<>();
    for (String entry : view.getList(ACL)) {
      boolean readOnly = entry.endsWith(":r");
      if (!readOnly && (!entry.startsWith("sasl:") || Values.isUnfilled(entry))) {
        return new ArrayList<>();
      }
      if (!readOnly) {
        names.add(primary(entry.substring("sasl:".length())));
      }
    }
    return names;
  }

  private static String primary(String principal) {
    StringTokenizer parts = new StringTokenizer(principal.trim(), "/@:");
    return parts.hasMoreTokens() ? parts.nextToken() : "";
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The ResourceManager's Kerberos principal is not the one that its ZooKeeper state store"
                + " admits, or may not be.")
        .why(
            "The znodes keep the ACL of the principal that made them. After a change of name the"
                + " ResourceManager exits, and `-format-state-store` fails in the same way."
                + " yarnmend does not read ZooKeeper: it warns where the configured ACL names"
                + " another principal, and notes a name other than Cloudera's default.")
        .symptom("NoAuth for /rmstore", "NoAuth for /yarn-leader-election")
        .fix(
            "Manual, with two ways out. Deleting the znode, or naming a new"
                + " `yarn.resourcemanager.zk-state-store.parent-path`, forgets every running and"
                + " finished application and every delegation token. Resetting the ACLs keeps them,"
                + " but leaves the store open to everyone.")
        .source(
            "Cloudera's known issues, \"YARN cannot start if Kerberos principal name is changed\";"
                + " seen on Hadoop 3.4.2 with digest identities.")
        .shownBy(
            Example.of(Keys.RM + "recovery.enabled", "true")
                .with(
                    Keys.RM + "store.class",
                    "org.apache.hadoop.yarn.server.resourcemanager.recovery.ZKRMStateStore")
                .with(ACL, "sasl:yarn:rwcda")
                .with(PRINCIPAL, "rm/_HOST@EXAMPLE.COM"));
  }
}
