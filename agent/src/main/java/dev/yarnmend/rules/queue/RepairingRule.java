package dev.yarnmend.rules.queue;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.View;
import dev.yarnmend.queues.QueueFault;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A rule for a kind of start-up fault that can have one right repair. */
class RepairingRule extends StartupRule {
  private static final String SAFE_BECAUSE =
      "The scheduler refuses the file as it stands, and the repair writes the one thing that the"
          + " text can mean.";

  RepairingRule(
      String id,
      QueueFault.Kind kind,
      String advice,
      Doc.Builder page,
      String hadoop,
      String... example) {
    super(id, kind, advice, page.safeBecause(SAFE_BECAUSE), hadoop, example);
  }

  @Override
  final Fix fix(Context context, QueueFault fault, boolean certain) {
    return repair(context.view(), fault, certain, advice);
  }

  static Fix repair(View view, QueueFault fault, boolean certain, String advice) {
    if (fault.repairs().isEmpty()) {
      return Fix.manual(advice);
    }
    List<Edit> edits = new ArrayList<>();
    for (Map.Entry<String, String> repair : fault.repairs().entrySet()) {
      String key = repair.getKey();
      if (Values.mayBeThousands(view.get(key, "")) && !key.endsWith("capacity")) {
        return Fix.manual("Write the number without a dot, which may part thousands or decimals");
      }
      edits.add(repair.getValue().isEmpty() ? view.remove(key) : view.set(key, repair.getValue()));
    }
    String risk =
        !fault.risk().isEmpty()
            ? fault.risk()
            : certain ? null : "the release is not known, and some accept the value as it stands";
    return Fix.safeUnless(risk, fault.repairTitle(), edits.toArray(new Edit[0]));
  }
}
