package dev.yarnmend.restart;

import dev.yarnmend.plan.Journal;

/** Where the {@link RolloutState} is kept. */
interface RolloutStore {
  RolloutState load();

  void save(RolloutState state);

  static RolloutStore in(Journal journal) {
    return new RolloutFile(journal);
  }
}
