package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Rule;

/** A rule that judges each entry that somebody wrote into a classpath. */
abstract class EntryRule extends Rule {
  /** Each finding carries the whole value. A fix finds the rest in its later passes. */
  private static final int MAX_FINDINGS = 20;

  EntryRule(String id) {
    super(id, ClasspathRules.onUnix());
  }

  @Override
  protected final void check(Context context) {
    for (Classpath classpath : Classpath.written(context.view())) {
      for (ClasspathEntry entry : classpath.entries()) {
        if (context.findingCount() >= MAX_FINDINGS) {
          context.notChecked("only the first " + MAX_FINDINGS + " faulty entries are reported");
          return;
        }
        // Joined entries are judged once their separator is mended; a command's text is the
        // shell's.
        if (!entry.isJoined() && !entry.runsCommand() && !entry.text().contains("{%")) {
          check(context, classpath, entry);
        }
      }
    }
  }

  abstract void check(Context context, Classpath classpath, ClasspathEntry entry);
}
