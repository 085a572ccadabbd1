package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Resources;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.QueuePlans;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.queue.QueueRules;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Seeded mutations of sound input: each parser gives a result or a refusal. {@code -Dfuzz.seconds}
 * runs each for longer.
 */
@Tag("slow")
class QueueParsersTest {
  private static final String[] PIECES = {
    "[",
    "]",
    "{",
    "}",
    "\"",
    ",",
    ":",
    "=",
    ".",
    "%",
    "w",
    "W",
    " ",
    "\n",
    "-",
    "0",
    "1e99",
    "NaN",
    "99999999999999999999",
    "Gi",
    "memory",
    "vcores",
    "null",
    "root",
    "%user",
    "%secondary_group",
    "%default",
    "*",
    "\\",
    "\\u0041",
    "\u0130",
    "${x}",
    "<",
    "[]",
    "{}",
    "true"
  };
  private static final String TREE =
      "root.queues=default,p\nroot.default.capacity=1w\nroot.p.capacity=1w\nroot.p."
          + QueueTree.FLEXIBLE
          + "=true\n";

  @TempDir Path dir;

  private static void fuzz(List<String> seeds, Consumer<String> parser) {
    Random random = new Random(6);
    Instant end = Instant.now().plusSeconds(Long.getLong("fuzz.seconds", 0));
    int accepted = 0;
    int round = 0;
    for (; round < 300 || Instant.now().isBefore(end); round++) {
      StringBuilder text = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at,
            Math.min(text.length(), at + random.nextInt(4)),
            random.nextInt(4) == 0 ? "" : PIECES[random.nextInt(PIECES.length)]);
      }
      try {
        parser.accept(text.toString());
        accepted++;
      } catch (Refusal e) {
        assertThat(e.reason()).isNotBlank();
      } catch (RuntimeException e) {
        throw new AssertionError("crashed on '" + text + "'", e);
      }
    }
    System.out.println(
        round
            + " inputs like "
            + seeds.get(0).lines().findFirst().orElseThrow()
            + ", "
            + accepted
            + " accepted");
    assertThat(accepted).isPositive();
  }

  /** Everything that reads a tree: the rules, the summary, placement and the conversions. */
  private static void exercise(Example example) {
    Snapshot snapshot = Checks.read(example);
    Checks.run(snapshot, QueueRules.all(), Settings.DEFAULTS);
    QueueTree tree = QueueTree.of(snapshot.cluster());
    QueueSummary.of(tree, Map.of());
    Placer.place(
        QueuePlans.soundTree(snapshot.cluster()), "a.b", List.of("p", "default"), "default", "");
    RuleConversion.propose(tree);
    for (Mode mode : List.of(Mode.PERCENTAGE, Mode.ABSOLUTE)) {
      new ModeConversion(tree, mode, Map.of("", Resources.of(8192, 8), "x", Resources.of(8192, 8)))
          .propose(false);
    }
  }

  @Test
  void capacities() {
    List<String> names =
        List.of(
            "root.p.capacity",
            "root.p.maximum-capacity",
            "root.default.@.x.capacity",
            "root.capacity");
    fuzz(
        List.of("50", "2.5w", "[memory=4Gi,vcores=2]", "[memory=50%,vcores=2w]"),
        text -> {
          int choice = text.hashCode() >>> 1;
          exercise(
              Trees.on(
                      choice / 8 % 4 == 0 ? "3.3.6" : "3.4.3",
                      TREE + "legacy-queue-mode.enabled=" + (choice / 4 % 2 == 0))
                  .with(Trees.key(names.get(choice % 4)), text));
        });
  }

  @Test
  void mappings() {
    fuzz(
        List.of("u:%user:p.%secondary_group.%user,g:p:root.default", "u:a.b:%primary_group"),
        text -> {
          Checks.run(
              Checks.read(
                  Trees.on(text.length() % 2 == 0 ? "3.1.1" : "3.3.6", TREE)
                      .with(PlacementRules.MAPPINGS, text)),
              QueueRules.all(),
              Settings.DEFAULTS);
          exercise(Trees.of(TREE).with(PlacementRules.MAPPINGS, text));
        });
  }

  @Test
  void jsonRules() {
    fuzz(
        List.of(
            "{\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\",\"parentQueue\":\"root.p\",\"create\":false,\"fallbackResult\":\"placeDefault\"}]}",
            "{\"rules\":[{\"type\":\"group\",\"matches\":\"p\",\"policy\":\"setDefaultQueue\",\"value\":\"p.%user\"},{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"defaultQueue\"}]}"),
        text ->
            exercise(Trees.of(TREE + "mapping-rule-format=json").with(PlacementRules.JSON, text)));
  }

  @Test
  void exports() {
    Snapshot snapshot = Checks.read(Trees.of(TREE));
    QueueTree tree = QueueTree.of(snapshot.cluster());
    fuzz(
        List.of(QueueExport.of(tree).toJson(snapshot.cluster().facts())),
        text ->
            QueuePlans.of(
                snapshot,
                Settings.DEFAULTS,
                QueueExport.read(Folders.write(dir.resolve("export"), text)).propose(tree.view()),
                "queues import",
                false));
  }

  @Test
  void allocationFiles() {
    View view = Trees.tree(Trees.of(TREE)).view();
    fuzz(
        List.of(
            "<allocations><queue name='p'><maxResources>1024 mb, 25%"
                + " cpu</maxResources></queue></allocations>"),
        text ->
            FairMaximums.read(Folders.write(dir.resolve("fair"), text))
                .restore(
                    new HashMap<>(Map.of(Trees.key("root.queues"), "p")),
                    Resources.of(8192, 8),
                    new Proposal(view)));
  }
}
