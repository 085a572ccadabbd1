package dev.yarnmend.target.store;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds what a running ResourceManager knows to a target. */
public final class StoreTargets {
  private StoreTargets() {}

  /**
   * The target with live facts and the scheduler store. The base is null where only URLs were
   * given.
   */
  public static Target over(@Nullable Target base, List<String> urls, Login login, Hints hints) {
    if (base == null || !urls.isEmpty()) {
      throw new Refusal("this build cannot ask a ResourceManager");
    }
    return base;
  }
}
