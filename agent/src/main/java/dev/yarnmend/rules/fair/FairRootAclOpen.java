package dev.yarnmend.rules.fair;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.fair.Allocations.Element;
import java.util.Set;
import java.util.TreeSet;

final class FairRootAclOpen extends Rule {
  FairRootAclOpen() {
    super("fair-root-acl-open", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    Allocations file = FairRules.of(context);
    if (file == null
        || !view.getBoolean(Keys.ACLS_ENABLED, false)
        || !view.trimmed("yarn.authorization-provider").isEmpty()) {
      return;
    }
    // Whoever may administer a queue may submit to it too.
    Set<String> open = new TreeSet<>(Vocabulary.QUEUE_ACLS);
    Element restricted = null;
    for (Element element : file.elements) {
      if (element.isSetting()
          && Vocabulary.QUEUE_ACLS.contains(element.name)
          && Vocabulary.isRead(element)
          && !element.text().contains("*")) {
        if (element.queuePath().equals("root")) {
          open.remove(element.name);
        } else if (restricted == null || element.name.equals("aclSubmitApps")) {
          restricted = element;
        }
      }
    }
    if (restricted != null
        && (open.contains(restricted.name) || open.contains("aclAdministerApps"))) {
      FairRules.report(
              context,
              Severity.WARNING,
              restricted,
              String.format(
                  "%s lists its users, but it inherits root's %s, which everyone is on",
                  restricted.queuePath(), Lists.prose(open)))
          .manualFix("Give root ACLs of one space, once every queue lists its users");
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A Fair Scheduler queue has an ACL, but root's is open to everyone.")
        .why(
            "A user who is allowed on a parent is allowed on all its children, and root allows"
                + " everyone unless told otherwise. The child's ACL then keeps nobody out.")
        .fix("Manual: access is policy.")
        .source("Hadoop's `AllocationFileQueueParser`, 3.4.3.")
        .shownBy(
            FairRules.example("  <queue name=\"etl\"><aclSubmitApps>etl</aclSubmitApps></queue>\n")
                .with(Keys.ACLS_ENABLED, "true"));
  }
}
