package dev.yarnmend.target.cloudera;

import dev.yarnmend.settings.Settings;
import java.util.Set;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.cloudera.RestartHook}.
 *
 * @deprecated use that
 */
@Deprecated
public final class RestartHook {
  private final dev.yarnmend.connector.cloudera.RestartHook hook;

  RestartHook(dev.yarnmend.connector.cloudera.RestartHook hook) {
    this.hook = hook;
  }

  public String enable(Settings given, Set<String> hold) {
    return hook.enable(given, hold);
  }

  public String disable() {
    return hook.disable();
  }
}
