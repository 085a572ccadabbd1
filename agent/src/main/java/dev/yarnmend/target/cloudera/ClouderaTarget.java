package dev.yarnmend.target.cloudera;

import dev.yarnmend.target.ForwardingTarget;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.cloudera.ClouderaTarget}.
 *
 * @deprecated use that
 */
@Deprecated
public final class ClouderaTarget
    extends ForwardingTarget<dev.yarnmend.connector.cloudera.ClouderaTarget> {
  ClouderaTarget(dev.yarnmend.connector.cloudera.ClouderaTarget target) {
    super(target);
  }

  public RestartHook restartHook() {
    return new RestartHook(target.restartHook());
  }
}
