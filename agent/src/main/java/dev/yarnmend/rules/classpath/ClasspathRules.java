package dev.yarnmend.rules.classpath;

import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import java.util.Arrays;
import java.util.List;

/** Faults in what containers get for a classpath. */
public final class ClasspathRules {
  public static final String NO_MASTER =
      "Could not find or load main class org.apache.hadoop.mapreduce.v2.app.MRAppMaster";
  public static final String HEDGING_NOT_FOUND =
      "Class org.apache.hadoop.yarn.client.RequestHedgingRMFailoverProxyProvider not found";

  private ClasspathRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new ClasspathSeparatorWrong(),
        new ClasspathEntryQuoted(),
        new ClasspathSyntaxForeign(),
        new ClasspathWildcardPattern(),
        new ClasspathConfDirStarred(),
        new ClasspathInheritsConfDir(),
        new ClasspathEntryMissing(),
        new ClasspathRunsCommand(),
        new ClasspathPropertyUndefined(),
        new ClasspathFolderWithoutWildcard(),
        new ClasspathEntryEmpty(),
        new ClasspathLacksHadoop(),
        new ClasspathVariableNotWhitelisted(),
        new FailoverProviderMissing());
  }

  /** For rules about what a Unix shell and Java make of the value. */
  static Scope onUnix() {
    return Scope.clientOrDaemonCopy()
        .only("every Hadoop release, except on Windows", facts -> !facts.windows());
  }
}
