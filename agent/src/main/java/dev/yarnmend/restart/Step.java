package dev.yarnmend.restart;

import com.google.auto.value.AutoValue;
import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.target.Daemon;
import java.util.List;
import java.util.stream.Collectors;

/** One command of a rollout: the same thing done to roles of one kind, all at once. */
@Internal
@AutoValue
public abstract class Step {

  public abstract Needs action();

  /** Never empty. */
  public abstract List<Daemon> daemons();

  /** What sets these roles apart, such as {@code standby} or {@code canary}; may be empty. */
  public abstract String remark();

  public static Step of(Needs action, List<Daemon> daemons, String remark) {
    return new AutoValue_Step(action, daemons, remark);
  }

  public final Role role() {
    return daemons().get(0).role();
  }

  /** Such as {@code nodemanager on a, b, c and 7 more hosts}, for roles of one kind. */
  public static String name(List<Daemon> daemons) {
    return daemons.get(0).role() + " on " + Lists.hosts(distinctHosts(daemons));
  }

  /** Each once: a host may have two clients. */
  public final List<String> hosts() {
    return distinctHosts(daemons());
  }

  private static List<String> distinctHosts(List<Daemon> daemons) {
    return daemons.stream().map(Daemon::host).distinct().collect(Collectors.toList());
  }

  @Override
  public final String toString() {
    String what =
        action() == Needs.REFRESH
            ? "refresh the queues on " + Lists.hosts(hosts())
            : action() == Needs.DEPLOY
                ? "deploy the client configuration to " + Lists.hosts(hosts())
                : "restart the " + name(daemons());
    return what + (remark().isEmpty() ? "" : " (" + remark() + ")");
  }
}
