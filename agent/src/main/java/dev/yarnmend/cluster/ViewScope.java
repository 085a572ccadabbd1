package dev.yarnmend.cluster;

import dev.yarnmend.config.Secrets;
import dev.yarnmend.config.Substitution;
import org.jspecify.annotations.Nullable;

/** What {@code ${name}} means in a view. Our own JVM's properties and environment play no part. */
final class ViewScope implements Substitution.Scope {
  /** System properties that the JVM or Hadoop's launch scripts define, and that beat any key. */
  private static final String[] PROCESS_PREFIXES = {
    "env.",
    "user.",
    "java.",
    "os.",
    "file.separator",
    "path.separator",
    "hadoop.home.dir",
    "hadoop.log.",
    "hadoop.id.str",
    "yarn.home.dir",
    "yarn.log.dir",
    "yarn.log.file",
    "yarn.id.str"
  };

  private final View view;

  ViewScope(View view) {
    this.view = view;
  }

  @Override
  public @Nullable String lookUp(String name) {
    return view.raw(name);
  }

  @Override
  public @Nullable String environment(String name) {
    return null;
  }

  @Override
  public boolean isDeferred(String name) {
    return isProcessProperty(name) || Secrets.isSecretKey(name);
  }

  static boolean isProcessProperty(String name) {
    for (String prefix : PROCESS_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
