package dev.yarnmend.report;

import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.plan.Run;

/** Journal entries and edits as text. */
public final class RunText {
  private RunText() {}

  public static String of(Run run) {
    StringBuilder text =
        new StringBuilder(
                Terminal.inert(
                    "run "
                        + run.id()
                        + "  "
                        + run.time()
                        + "  "
                        + run.user()
                        + "  "
                        + Named.of(run.action())
                        + (run.undoes() == null ? "" : " of run " + run.undoes())
                        + "  "
                        + Named.of(run.status())
                        + (run.open() ? " (open)" : "")
                        + "  "
                        + String.join(", ", run.rules())))
            .append('\n');
    run.edits().forEach(edit -> text.append("  ").append(of(edit)).append('\n'));
    return text.toString();
  }

  public static String of(Edit edit) {
    return Terminal.inert(
            edit.file()
                + (edit.group() == null ? "" : " (" + edit.group() + ")")
                + ": "
                + edit.property())
        + ": "
        + Terminal.value(edit.from())
        + " -> "
        + Terminal.value(edit.to());
  }

  /** One of a target's notices as a line: a warning, unless it calls itself a note. */
  public static String notice(String notice) {
    return Terminal.inert(notice.startsWith("note: ") ? notice : "warning: " + notice);
  }
}
