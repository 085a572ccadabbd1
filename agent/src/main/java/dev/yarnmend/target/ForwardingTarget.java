package dev.yarnmend.target;

import dev.yarnmend.Internal;
import dev.yarnmend.config.Notice;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The base of the targets that keep release 0.1's names.
 *
 * @deprecated only those use it
 */
@Deprecated
@Internal
public abstract class ForwardingTarget<T extends Target> implements Connector {
  protected final T target;

  protected ForwardingTarget(T target) {
    this.target = target;
  }

  @Override
  public String id() {
    return target.id();
  }

  @Override
  public Snapshot read() {
    return target.read();
  }

  @Override
  public Set<String> aliases() {
    return target.aliases();
  }

  @Override
  public boolean isLive() {
    return target.isLive();
  }

  @Override
  public List<Notice> remarks() {
    return target.remarks();
  }

  @Override
  public Lock lock() {
    return target.lock();
  }

  @Override
  public Optional<Manager> manager() {
    return target.manager();
  }

  @Override
  public void close() {
    target.close();
  }
}
