package dev.yarnmend.target.cloudera;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.LockFile;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.http.Login;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The YARN service of one cluster under a running Cloudera Manager. */
public final class ClouderaTarget implements Target {
  private final Server server;
  private final Hints hints;
  private final Transaction transaction;
  private final ClouderaFleet fleet;
  private final RestartHook hook;
  private Set<String> sealedValves = Collections.emptySet();

  ClouderaTarget(
      String url, @Nullable String cluster, @Nullable String service, Login login, Hints hints) {
    this.hints = hints;
    server = new Server(new Api(url, login), cluster, service);
    transaction = new Transaction(server);
    fleet = new ClouderaFleet(server);
    hook = new RestartHook(server, transaction, hints);
  }

  @Override
  public String id() {
    return server.id();
  }

  @Override
  public Snapshot read() {
    ClouderaSnapshot snapshot = new ClouderaSnapshot(server.read(hints, transaction));
    sealedValves = snapshot.sealedValves();
    return snapshot;
  }

  /**
   * The API has nothing to lock, so users of one host share a file. Between hosts, the reading just
   * before a write is what notices another run.
   */
  @Override
  public Lock lock() {
    Optional<String> upgrade = fleet.upgrade();
    if (upgrade.isPresent()) {
      throw new Refusal("nothing is changed during an upgrade: " + upgrade.get());
    }
    return LockFile.forServer(id());
  }

  @Override
  public void updateHold(Set<String> hold, Set<String> lift) {
    hook.updateHold(hold, lift);
  }

  @Override
  public List<String> notices() {
    List<String> notices = new ArrayList<>(transaction.warnings);
    transaction.warnings.clear();
    notices.addAll(server.passedOver());
    for (String valve : sealedValves) {
      notices.add(
          valve
              + " is redacted as a whole, so what it sets was not checked, and may override what"
              + " was");
    }
    if (!server.overridesSeen()) {
      notices.add(
          "Cloudera Manager listed the roles without their overrides, so only their groups were"
              + " checked");
    }
    try {
      notices.addAll(hook.notices());
    } catch (Refusal e) {
      notices.add("the restart hook could not be checked: " + e.reason());
    }
    return notices;
  }

  @Override
  public Optional<Fleet> fleet() {
    return Optional.of(fleet);
  }

  public RestartHook restartHook() {
    return hook;
  }

  @Override
  public void close() {
    server.api.close();
  }
}
