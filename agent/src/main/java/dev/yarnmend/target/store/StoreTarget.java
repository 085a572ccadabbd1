package dev.yarnmend.target.store;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.target.ForwardingTarget;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.store.StoreTarget}.
 *
 * @deprecated use that
 */
@Deprecated
public final class StoreTarget extends ForwardingTarget<Target> {
  private StoreTarget(Target target) {
    super(target);
  }

  public static Target over(@Nullable Target base, List<String> urls, Login login, Hints hints) {
    return new StoreTarget(dev.yarnmend.connector.store.StoreTarget.over(base, urls, login, hints));
  }
}
