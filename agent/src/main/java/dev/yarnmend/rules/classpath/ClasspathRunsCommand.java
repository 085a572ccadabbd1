package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;

final class ClasspathRunsCommand extends Rule {
  ClasspathRunsCommand() {
    super("classpath-runs-command", ClasspathRules.onUnix());
  }

  @Override
  protected void check(Context context) {
    for (Classpath classpath : Classpath.written(context.view())) {
      for (ClasspathEntry entry : classpath.entries()) {
        if (entry.runsCommand()) {
          context
              .warning(
                  classpath.key(),
                  entry.text()
                      + " is a command, which runs on a worker before every container starts")
              .subject(entry.text())
              .manualFix("If the command is meant, put its output in its place");
        }
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A classpath entry has `$(...)` or backticks.")
        .why(
            "The launch script evaluates the value in bash, so the command runs on the workers, as"
                + " each job's user. It fails quietly where the program is not on the container's"
                + " PATH. yarnmend never runs it, and cannot check what it gives.")
        .fix("Manual.")
        .source("Seen on Hadoop 2.7.3, 3.1.1 and 3.4.2.")
        .shownBy(Example.of(Classpath.YARN, "$(hadoop classpath)"));
  }
}
