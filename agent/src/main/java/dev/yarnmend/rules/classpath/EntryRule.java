package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Rule;

/** A rule that judges each entry that somebody wrote into a classpath. */
abstract class EntryRule extends Rule {
  EntryRule(String id) {
    super(id, ClasspathRules.onUnix());
  }

  @Override
  protected final void check(Context context) {
    for (Classpath classpath : Classpath.written(context.view())) {
      for (ClasspathEntry entry : classpath.entries()) {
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
