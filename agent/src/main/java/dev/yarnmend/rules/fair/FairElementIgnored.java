package dev.yarnmend.rules.fair;

import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.rules.fair.Allocations.Element;
import java.util.Objects;

final class FairElementIgnored extends Rule {
  FairElementIgnored() {
    super("fair-element-ignored", Scope.of(Role.RESOURCEMANAGER));
  }

  @Override
  protected void check(Context context) {
    for (Element element : FairRules.elements(context)) {
      if (element.isSetting() && !Vocabulary.isRead(element)) {
        boolean inQueue = Objects.requireNonNull(element.parent).isQueue();
        boolean misplaced = Vocabulary.names(!inQueue).contains(element.name);
        String meant = Typos.meant(element.name, Vocabulary.names(inQueue));
        if (misplaced || meant != null) {
          FairRules.report(
                  context,
                  Severity.WARNING,
                  element,
                  "the scheduler ignores <"
                      + element.name
                      + ">"
                      + (misplaced
                          ? (inQueue ? " inside" : " outside") + " a queue"
                          : "; did you mean <" + meant + ">?"))
              .manualFix(misplaced ? "Move the element" : "Rename the element");
        }
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "An element of `fair-scheduler.xml` is misspelt, or stands where the scheduler does not"
                + " look for it.")
        .why(
            "Inside a queue the scheduler passes over an unknown element without a word, so the"
                + " limit or ACL does not hold. One that resembles none of Hadoop's is taken for a"
                + " vendor's.")
        .symptom("Bad element in allocations file")
        .fix("Manual.")
        .source("Hadoop's `AllocationFileParser`, 3.4.3.")
        .shownBy(
            FairRules.example("  <queue name=\"etl\"><maxRunningApp>5</maxRunningApp></queue>\n"));
  }
}
