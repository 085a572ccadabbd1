package dev.yarnmend.target.cloudera;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.settings.Settings;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.cloudera.HookCopy}.
 *
 * @deprecated use that
 */
@Deprecated
public final class HookCopy {
  public static final String VARIABLE = dev.yarnmend.connector.cloudera.HookCopy.VARIABLE;
  private final dev.yarnmend.connector.cloudera.HookCopy copy;

  private HookCopy(String text) {
    copy = dev.yarnmend.connector.cloudera.HookCopy.parse(text);
  }

  public static HookCopy parse(String text) {
    return new HookCopy(text);
  }

  public Settings settings() {
    return copy.settings();
  }

  public Hints facts() {
    return copy.facts();
  }
}
