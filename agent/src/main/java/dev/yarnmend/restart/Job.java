package dev.yarnmend.restart;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.plan.Run;
import dev.yarnmend.report.RolloutProgress;
import dev.yarnmend.report.RolloutReport;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.Fleet;
import dev.yarnmend.target.Target;
import dev.yarnmend.target.yarn.DaemonPages;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the parts of one run of a rollout share. */
final class Job {
  final Target target;
  final Fleet fleet;
  final Journal journal;
  final Settings settings;
  final Pacer pacer;
  final RolloutProgress progress;
  final RolloutReport report = new RolloutReport();
  Ledger ledger;
  BooleanSupplier stopping = () -> false;

  private final LedgerStore store;
  private final Function<Cluster, DaemonPages> pages;

  Job(
      Target target,
      Journal journal,
      LedgerStore store,
      Settings settings,
      Function<Cluster, DaemonPages> pages,
      Pacer pacer,
      RolloutProgress progress) {
    this.target = target;
    this.fleet =
        target
            .fleet()
            .orElseThrow(
                () ->
                    new Refusal(
                        "only a manager can restart roles; name one with --ambari URL or"
                            + " --cloudera URL"));
    this.journal = journal;
    this.store = store;
    this.settings = settings;
    this.pages = pages;
    this.pacer = pacer;
    this.progress = progress;
    this.ledger = store.load();
  }

  void save() {
    store.save(ledger);
  }

  void reload() {
    ledger = store.load();
  }

  Health health(Cluster cluster, List<Edit> edits) {
    return new Health(cluster, pages.apply(cluster), edits, report::warn);
  }

  Pending pending(String revision, List<Daemon> daemons) {
    return new Pending(journal.runs(), revision, ledger, daemons);
  }

  int lastRun() {
    return journal.runs().stream().mapToInt(Run::id).max().orElse(0);
  }

  Wait startWait() {
    return startWait(Duration.ofSeconds(settings.number(Setting.RESTART_TIMEOUT)));
  }

  /** A request to stop ends any wait between steps. */
  Wait startWait(Duration limit) {
    return new Wait(
        pacer, progress, limit, () -> ledger.attempt == null && stopping.getAsBoolean());
  }

  /** A read that sits out an outage, for as long as a step may take. */
  <T> T patiently(Supplier<T> read) {
    Wait wait = startWait();
    while (true) {
      try {
        return read.get();
      } catch (Refusal e) {
        if (!wait.again(e.reason())) {
          throw e;
        }
      }
    }
  }

  /** Waits until the manager answers and runs nothing on YARN. */
  void awaitQuiet() {
    Wait wait = startWait();
    for (Optional<String> obstacle = patiently(fleet::obstacle);
        obstacle.isPresent();
        obstacle = patiently(fleet::obstacle)) {
      if (!wait.again(obstacle.get())) {
        throw new Refusal(obstacle.get());
      }
    }
  }
}
