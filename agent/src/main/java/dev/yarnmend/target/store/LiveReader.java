package dev.yarnmend.target.store;

import dev.yarnmend.cluster.Live;
import dev.yarnmend.connector.yarn.YarnClient;
import dev.yarnmend.target.yarn.ResourceManagers;

/**
 * Release 0.1's way to ask for the running queues.
 *
 * @deprecated use {@link YarnClient#live}
 */
@Deprecated
public final class LiveReader {
  private LiveReader() {}

  public static Live read(ResourceManagers managers) {
    return new YarnClient(managers).live();
  }
}
