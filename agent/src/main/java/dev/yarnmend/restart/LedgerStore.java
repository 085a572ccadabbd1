package dev.yarnmend.restart;

import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Journal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;

/** Where the {@link Ledger} is kept. */
interface LedgerStore {
  Ledger load();

  void save(Ledger ledger);

  static LedgerStore in(Journal journal) {
    Path file = journal.folder().resolve("rollout.json");
    return new LedgerStore() {
      @Override
      public Ledger load() {
        if (Files.notExists(file)) {
          return new Ledger();
        }
        try {
          return Ledger.fromJson(Json.readStored(file, Ledger.FORMAT, Ledger.VERSION));
        } catch (Refusal | DateTimeException e) {
          throw new Refusal(
              "the record of restarts cannot be used: "
                  + e.getMessage()
                  + "; deleting "
                  + file
                  + " starts afresh from the roles that are stale",
              e);
        }
      }

      @Override
      public void save(Ledger ledger) {
        journal.store(String.valueOf(file.getFileName()), Json.write(ledger.toJson()));
      }
    };
  }
}
